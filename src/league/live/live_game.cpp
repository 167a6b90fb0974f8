#include "live/live_game.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <map>

#include "liga/admission/builder.hpp"
#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/model/judge_failure.hpp"
#include "liga/referee/referee.hpp"

namespace liga::league {
namespace {

// A person needs longer to read the end of a deal than a move.
constexpr int kPacesAfterDeal = 4;

Digest built(admission::Builder& builder, const admission::Upload& upload) {
  const admission::BuildResult made = builder.build(upload);
  if (!made.program) throw HostError(text_of(made.refusal));
  return *made.program;
}

std::string opponent_name(const LiveGameRequest& request) {
  const std::string& full_name = request.opponent;
  return full_name.substr(full_name.starts_with(games::kHousePrefix) ? games::kHousePrefix.size()
                                                                     : full_name.find('/') + 1);
}

// Returns a name for each seat. A bot that shares its name with anyone at the table gets a number.
std::vector<std::string> seat_names(const LiveGame::Plan& plan, const games::TableShape& table) {
  const games::Seats own = plan.human_mode.seats;
  std::vector<std::string> plain;
  for (std::size_t seat = 0; seat < table.entrant_at.size(); ++seat) {
    plain.push_back(own[seat]                     ? plan.request.name
                    : table.entrant_at[seat] == 0 ? plan.human_mode.opponent
                                                  : opponent_name(plan.request));
  }
  std::vector<std::string> names = plain;
  std::map<std::string, int> numbers;
  for (std::size_t seat = 0; seat < names.size(); ++seat) {
    if (!own[seat] && std::ranges::count(plain, plain[seat]) > 1)
      names[seat] += ' ' + std::to_string(++numbers[plain[seat]]);
  }
  return names;
}

// Gives the state a person's line, or returns why it was not taken. A compiled game's reasons are meant for bots.
std::optional<Message> refusal_of(games::State& state, games::Seat seat, const std::string& line,
                                  const games::Game& game) {
  const Message illegal{"play.illegal", {{"line", excerpt(line)}}};
  if (!state.is_proper(line)) return illegal;
  const auto violation = state.answer(seat, line);
  if (!violation) return std::nullopt;
  return game.judged ? Message{"play.refused", {{"line", excerpt(line)}, {"why", violation->message}}} : illegal;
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

Message LiveGame::verdict() {
  const std::lock_guard lock(mutex_);
  return ending_.verdict;
}

LiveGame::Steady::duration LiveGame::idle_for() {
  const std::lock_guard lock(mutex_);
  return Steady::now() - moved_at_;
}

LiveGameView LiveGame::view_for(Locale locale) {
  const std::lock_guard lock(mutex_);
  LiveGameView snapshot = snapshot_;
  snapshot.view = views_[static_cast<std::size_t>(locale)];
  if (!snapshot.is_over) return snapshot;
  snapshot.verdict = ending_.verdict.text(locale);
  snapshot.measure = ending_.measure;
  for (const Message& score : ending_.scores) snapshot.scores.push_back(score.text(locale));
  for (const Message& fault : ending_.faults) snapshot.faults.push_back(fault.text(locale));
  return snapshot;
}

void LiveGame::play(std::int64_t turn, const std::string& line) {
  std::unique_lock lock(mutex_);
  if (snapshot_.is_over) throw Refusal(Message{"play.over"});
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
    const std::string line = *offered_;
    // A judge may take a while over the line, and the table is shown meanwhile.
    lock.unlock();
    std::optional<Message> refusal = refusal_of(state, seat, line, plan_.game);
    lock.lock();
    offered_.reset();
    snapshot_.awaits = refusal.has_value();
    refusal_ = std::move(refusal);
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

LiveGame::Ending LiveGame::play_match() {
  const games::Game& game = ready_to_play(plan_.games, plan_.game, plan_.protection);
  const games::TableShape table = game.table(plan_.fixture.rules);
  const referee::ProgramCache programs;
  admission::Builder builder(programs, plan_.protection, game);
  const auto* upload = std::get_if<admission::Upload>(&plan_.opponent);
  const auto* program = std::get_if<Program>(&plan_.opponent);
  const Digest opponent = upload != nullptr    ? built(builder, *upload)
                          : program != nullptr ? programs.put(*program)
                                               : Digest();
  const bool has_partner = std::ranges::count(table.entrant_at, 0) > 1;

  Fixture fixture = plan_.fixture;
  fixture.bots.assign(table.entrants, {"", opponent});
  fixture.bots[0] = {
      plan_.request.name,
      has_partner ? built(builder, admission::Upload::of(game.house_bot(plan_.human_mode.opponent))) : opponent};
  names_ = seat_names(plan_, table);
  for (std::size_t place = 1; place < table.entrants; ++place) {
    const std::vector<std::size_t> seats = table.seats_of(place);
    fixture.bots[place].name = seats.size() == 1 ? names_[seats.front()] : opponent_name(plan_.request);
  }
  return ending_of(
      referee::Referee(programs, plan_.protection).play_with(game, fixture, plan_.human_mode, *this).result, table);
}

LiveGame::Ending LiveGame::ending_of(const MatchResult& result, const games::TableShape& table) const {
  Ending ending{{"play." + std::string(table.entrants == 1 ? "finished" : name_of(result.bots[0].placing.finish))},
                table.measure};
  for (std::size_t place = 0; place < result.bots.size(); ++place) {
    const BotResult& bot = result.bots[place];
    const char* code = table.seats_of(place).size() == 1 ? "play.score"
                       : place == 0                      ? "play.score.own_side"
                                                         : "play.score.other_side";
    ending.scores.push_back(
        {code,
         {{"name", bot.name},
          {"score", in_each_locale(bot.placing.score.text(), bot.placing.score.text(Locale::pl))}}});
    if (bot.fault) ending.faults.push_back(bot.fault->message);
  }
  return ending;
}

void LiveGame::run() {
  Ending ending;
  try {
    ending = play_match();
  } catch (const Interrupted&) {
    ending = {{interruption() != 0 ? "play.restarted" : "play.idle"}};
  } catch (const JudgeError& error) {
    log::warning(std::string("a person's game has failed: ") + error.what());
    ending = {{"play.judge_failed"}};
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
