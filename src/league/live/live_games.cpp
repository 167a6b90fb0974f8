#include "liga/league/live/live_games.hpp"

#include <algorithm>

#include "liga/admission/reading/upload.hpp"
#include "liga/core/names.hpp"
#include "liga/core/spelling.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/submissions.hpp"
#include "live/live_game.hpp"

namespace liga::league {
namespace {

constexpr std::int64_t kMostDeals = 100;
constexpr std::chrono::seconds kSlowestPace{3};
// When there is no room, a game that has been idle for this long is ended to make some.
constexpr std::chrono::minutes kEvictAfter{2};
constexpr std::size_t kMostEndedGames = 1024;

std::map<std::string, Entrant> opponents_for(Database& database, const std::optional<Account>& account,
                                             const games::Game& game) {
  std::map<std::string, Entrant> all;
  for (const League& league : all_leagues(database)) {
    if (!account || league.game != game.id() || !may_see(league, account)) continue;
    for (Entrant& entrant : entrants_in(database, league.id)) {
      const std::string name = league.name + '/' + entrant.name;
      if (entrant.current && entrant.status == Entrant::Status::active) all.emplace(name, std::move(entrant));
    }
  }
  return all;
}

// An entrant plays under its league's settings, and a house bot under the game's own.
LiveGame::Plan plan_for(Database& database, const std::optional<Account>& account, const LiveGameRequest& request) {
  const games::Game& game = game_seen_by(database, account, request.game);
  const auto human_mode = std::ranges::find(game.human_modes, request.human_mode, &games::HumanMode::name);
  if (human_mode == game.human_modes.end())
    throw UsageError(no_such("mode", request.human_mode, names_of(game.human_modes)));
  if (request.deals < 0 || request.deals > kMostDeals) throw UsageError(Message{"play.deals", {{"most", kMostDeals}}});
  LiveGame::Plan plan{.games = database.games(), .game = game, .request = request, .human_mode = *human_mode};
  plan.request.name = clean_name(request.name, "entrant");
  plan.request.pace = std::clamp<std::chrono::milliseconds>(request.pace, {}, kSlowestPace);

  const std::vector<Setting> definitions = play_definitions(game);
  Settings settings = Settings::of(definitions);
  settings.assign(definitions, human_mode->settings);
  if (game.table(settings).entrants == 1) {
    plan.opponent = std::monostate();
  } else if (request.opponent.starts_with(games::kHousePrefix)) {
    plan.opponent = admission::Upload::of(game.house_bot(request.opponent));
  } else {
    const std::map<std::string, Entrant> opponents = opponents_for(database, account, game);
    const auto found = opponents.find(request.opponent);
    const auto program = found == opponents.end()
                             ? std::nullopt
                             : store::submission(database, found->second.current.value_or(SubmissionId())).program;
    if (!program) throw Forbidden(Message{"play.no_opponent"});
    plan.opponent = Program::unpack(store::get_blob(database, *program));
    settings = Settings::of(definitions, league_by_id(database, found->second.league).settings);
  }
  settings.assign(definitions, human_mode->settings);
  if (request.deals > 0 && !game.judged) settings.set("deals", request.deals);
  plan.settings = settings;
  plan.fixture = {.game = game.id(),
                  .rules = Settings::of(game.settings, settings),
                  .key = SecretKey::random(),
                  .limits = Limits::from(settings)};
  return plan;
}

}  // namespace

std::vector<std::string> playable_entrants(Database& database, const std::optional<Account>& account,
                                           const games::Game& game) {
  std::vector<std::string> names;
  for (const auto& entry : opponents_for(database, account, game)) names.push_back(entry.first);
  return names;
}

LiveGames::~LiveGames() {
  for (const auto& entry : games_) entry.second->leave();
}

LiveGames::Games::iterator LiveGames::end_game(Games::iterator entry, Message reason) {
  entry->second->leave();
  ended_games_.push_back({entry->first, entry->second->id(), std::move(reason), entry->second});
  for (EndedGame& departure : ended_games_) {
    if (departure.game && departure.game->is_done()) departure.game.reset();
  }
  while (ended_games_.size() > kMostEndedGames && !ended_games_.front().game) ended_games_.pop_front();
  return games_.erase(entry);
}

// A finished game is kept so that its owner can see the result, but it does not count against the limit.
void LiveGames::make_room() {
  for (auto entry = games_.begin(); entry != games_.end();) {
    LiveGame& game = *entry->second;
    const bool is_stale = game.is_done() && (game.idle_for() > 2 * longest_idle_ || games_.size() > 4 * most_);
    entry = is_stale ? end_game(entry, game.verdict()) : std::next(entry);
  }
  const auto in_play = std::ranges::count_if(games_, [](const auto& entry) { return !entry.second->is_done(); });
  if (static_cast<std::size_t>(in_play) < most_) return;
  const auto idlest = std::ranges::max_element(games_, {}, [](const auto& entry) {
    return entry.second->is_done() ? LiveGame::Steady::duration() : entry.second->idle_for();
  });
  if (idlest->second->idle_for() <= kEvictAfter) throw QuotaExceeded({"play.full"}, std::chrono::minutes(1));
  end_game(idlest, {"play.evicted"});
}

std::string LiveGames::start(Database& database, const std::optional<Account>& account, const std::string& owner,
                             const LiveGameRequest& request) {
  LiveGame::Plan plan = plan_for(database, account, request);
  plan.protection = protection_;
  plan.longest_idle = longest_idle_;
  plan.id = run_ + SecretKey::random().hex().substr(0, 8);
  const std::lock_guard lock(mutex_);
  // An abandoned game runs until its bot has been built or has moved, so the number of those is limited too.
  std::vector<std::string_view> leaving;
  for (const EndedGame& departure : ended_games_) {
    if (departure.game && !departure.game->is_done()) leaving.emplace_back(departure.owner);
  }
  if (leaving.size() >= 2 * most_ || std::ranges::count(leaving, owner) >= 2)
    throw QuotaExceeded({"play.full"}, kShortWait);
  const auto last = games_.find(owner);
  if (last == games_.end() || last->second->is_done()) make_room();
  if (const auto own = games_.find(owner); own != games_.end()) end_game(own, {"play.replaced"});
  return games_.emplace(owner, std::make_shared<LiveGame>(std::move(plan))).first->second->id();
}

void LiveGames::hand_over(const std::string& from, const std::string& to) {
  const std::lock_guard lock(mutex_);
  const auto given = games_.find(from);
  if (const auto held = games_.find(to); given != games_.end() && held != games_.end())
    end_game(given->second->is_done() && !held->second->is_done() ? given : held, {"play.replaced"});
  if (auto entry = games_.extract(from)) {
    entry.key() = to;
    games_.insert(std::move(entry));
  }
  for (EndedGame& departure : ended_games_) {
    if (departure.owner == from) departure.owner = to;
  }
}

Message LiveGames::why_ended(const std::string& owner, const std::string& id) {
  if (!id.starts_with(run_)) return {"play.restarted"};
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(ended_games_, id, &EndedGame::id);
  return found != ended_games_.end() && found->owner == owner ? found->reason : Message{"play.not_yours"};
}

std::shared_ptr<LiveGame> LiveGames::find(const std::string& owner) {
  const std::lock_guard lock(mutex_);
  const auto found = games_.find(owner);
  return found == games_.end() ? nullptr : found->second;
}

std::optional<LiveGameView> LiveGames::view_for(const std::string& owner, Locale locale) {
  const auto game = find(owner);
  return game ? std::optional(game->view_for(locale)) : std::nullopt;
}

void LiveGames::play(const std::string& owner, const std::string& id, std::int64_t turn, const std::string& line) {
  const auto game = find(owner);
  if (!game || game->id() != id) throw Refusal(Message{"play.over"});
  game->play(turn, line);
}

}  // namespace liga::league
