#include "live/live_game.hpp"

#include <nlohmann/json.hpp>

#include <bit>

#include "liga/admission/builder.hpp"
#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/unicode.hpp"
#include "liga/referee/referee.hpp"

namespace liga::league {
namespace {

// A person needs longer to read the end of a deal than a move.
constexpr int kPacesAfterDeal = 4;

Digest built(admission::Builder& builder, const admission::Upload& upload) {
  const admission::Built made = builder.build(upload);
  if (!made.program) throw HostError(text_of(made.refusal));
  return *made.program;
}

}  // namespace

LiveGame::~LiveGame() {
  leave();
  thread_.join();
}

void LiveGame::leave() {
  const std::lock_guard lock(mutex_);
  is_leaving_ = true;
  changed_.notify_all();
}

bool LiveGame::is_done() {
  const std::lock_guard lock(mutex_);
  return snapshot_.is_over;
}

LiveGame::Steady::duration LiveGame::idle_for() {
  const std::lock_guard lock(mutex_);
  return Steady::now() - moved_at_;
}

LiveGameView LiveGame::view_for(Locale locale) {
  const std::lock_guard lock(mutex_);
  LiveGameView snapshot = snapshot_;
  snapshot.view = views_[static_cast<std::size_t>(locale)];
  for (const Message& sentence : ending_) snapshot.ending.push_back(sentence.text(locale));
  return snapshot;
}

void LiveGame::play(std::int64_t turn, const std::string& line) {
  std::unique_lock lock(mutex_);
  if (!snapshot_.awaits || turn != snapshot_.turn || offered_) throw Refusal(Message{"play.not_your_turn"});
  offered_ = line;
  moved_at_ = Steady::now();
  changed_.notify_all();
  changed_.wait(lock, [&] { return !offered_ || snapshot_.is_over; });
  if (refusal_) throw Refusal(*std::exchange(refusal_, std::nullopt));
  // A short wait lets the next page show the card already on the table.
  changed_.wait_for(lock, std::chrono::milliseconds(200), [&] { return snapshot_.turn != turn; });
}

void LiveGame::show(const games::State& state, games::Seat seat, bool awaits) {
  const std::lock_guard lock(mutex_);
  for (const Locale locale : kLocales)
    views_[static_cast<std::size_t>(locale)] = std::make_shared<Json>(state.view(seat, names_, locale));
  snapshot_.awaits = awaits;
  ++snapshot_.turn;
  changed_.notify_all();
}

void LiveGame::answer(games::State& state, games::Seat seat) {
  if (const std::string unasked = state.view(seat, names_, Locale::en).value("unasked", ""); !unasked.empty()) {
    state.answer(seat, unasked);
    return;
  }
  show(state, seat, true);
  std::unique_lock lock(mutex_);
  while (snapshot_.awaits) {
    if (!changed_.wait_for(lock, plan_.longest_idle, [&] { return offered_ || is_leaving_; }) || !offered_)
      throw Interrupted();
    const std::string line = *std::exchange(offered_, std::nullopt);
    snapshot_.awaits = !state.is_proper(line) || state.answer(seat, line);
    if (snapshot_.awaits) refusal_ = {"play.illegal", {{"line", excerpt(line)}}};
    changed_.notify_all();
  }
}

void LiveGame::watch(const games::State& state, After after) {
  const games::Seat own_seat = games::seat_at(std::countr_zero(plan_.human_mode.seats.to_ulong()));
  show(state, own_seat, false);
  std::unique_lock lock(mutex_);
  const bool is_left = changed_.wait_for(lock, plan_.request.pace * (after == After::deal ? kPacesAfterDeal : 1),
                                         [&] { return is_leaving_; });
  // A person who is out of the match is never asked again.
  if (is_left || Steady::now() - moved_at_ > plan_.longest_idle) throw Interrupted();
}

std::vector<Message> LiveGame::play_match() {
  const games::Game& game = plan_.game;
  const games::TableShape table = game.rules(plan_.fixture.rules)->table();
  const referee::ProgramCache programs;
  admission::Builder builder(programs, plan_.protection, game);
  const auto* upload = std::get_if<admission::Upload>(&plan_.opponent);
  const Digest opponent = upload != nullptr ? built(builder, *upload) : programs.put(std::get<Program>(plan_.opponent));
  const bool has_partner = std::ranges::count(table.entrant_at, 0) > 1;

  Fixture fixture = plan_.fixture;
  fixture.bots.assign(table.entrants, {"", opponent});
  fixture.bots[0] = {
      plan_.request.name,
      has_partner ? built(builder, admission::Upload::of(game.house_bot(plan_.human_mode.opponent))) : opponent};
  const std::string& full_name = plan_.request.opponent;
  const std::string name =
      full_name.substr(full_name.starts_with(games::kHouse) ? games::kHouse.size() : full_name.find('/') + 1);
  for (std::size_t place = 1; place < table.entrants; ++place)
    fixture.bots[place].name = table.entrants == 2 ? name : name + ' ' + std::to_string(place);
  for (std::size_t seat = 0; seat < table.entrant_at.size(); ++seat) {
    const bool is_partner = table.entrant_at[seat] == 0 && !plan_.human_mode.seats[seat];
    names_.push_back(is_partner ? plan_.human_mode.opponent : fixture.bots[table.entrant_at[seat]].name);
  }

  const Result result =
      referee::Referee(programs, plan_.protection).play_with(game, fixture, plan_.human_mode.seats, *this).result;
  std::vector<Message> ending = {{"play." + std::string(name_of(result.bots[0].placing.finish))}};
  for (const BotResult& bot : result.bots) {
    ending.push_back({"play.score", {{"name", bot.name}, {"score", bot.placing.score}}});
    if (bot.fault) ending.push_back(bot.fault->message);
  }
  return ending;
}

void LiveGame::run() {
  std::vector<Message> ending;
  try {
    ending = play_match();
  } catch (const Interrupted&) {
    ending = {{"play.idle"}};
  } catch (const std::exception& error) {
    log::warning(std::string("a person's game has failed: ") + error.what());
    ending = {{"play.failed"}};
  }
  const std::lock_guard lock(mutex_);
  ending_ = std::move(ending);
  snapshot_.awaits = false;
  snapshot_.is_over = true;
  ++snapshot_.turn;
  changed_.notify_all();
}

}  // namespace liga::league
