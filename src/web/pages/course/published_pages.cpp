#include "pages/course/published_pages.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>
#include <set>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"
#include "pages/league/bracket_data.hpp"
#include "pages/league/table_data.hpp"
#include "pages/matches/replay.hpp"
#include "pages/pages.hpp"
#include "requests/downloads.hpp"

namespace liga::web {
namespace {

constexpr std::int64_t kDealsInPublication = 50'000;

Series round_to_publish(league::Database& database, const Publication& publication) {
  const auto is_finished = [](const Series& round) { return round.status == Series::Status::finished; };
  if (publication.round) {
    Series round = league::round_numbered(database, publication.league.id, *publication.round);
    if (!is_finished(round))
      throw Refusal(
          Message{"published.not_finished", {{"round", round.number}, {"status", std::string(name_of(round.status))}}});
    return round;
  }
  std::vector<Series> rounds = league::rounds_of(database, publication.league.id);
  std::erase_if(rounds, std::not_fn(is_finished));
  if (rounds.empty()) throw Refusal(Message{"published.no_round", {{"league", publication.league.name}}});
  return std::move(rounds.back());
}

// Writes the pages of one round. It borrows all that it is given.
class Publisher {
 public:
  Publisher(const Call& visitor, const Publication& publication, const PageSink& sink)
      : call_(visitor),
        league_(publication.league),
        round_(round_to_publish(visitor.database, publication)),
        sink_(sink) {
    const std::int64_t matches = round_.played * league::game_of(call_.database, round_).table(round_.settings).legs;
    first_deals_ =
        publication.deals.value_or(std::max<std::int64_t>(kDealsInPublication / std::max<std::int64_t>(matches, 1), 1));
  }

  [[nodiscard]] std::int64_t write() const {
    const std::string folder = assets_link(call_.request).substr(2) + '/';
    for (const auto& [name, content] : assets()) {
      if (!name.ends_with(".js")) sink_(folder + name, content);
    }
    league::for_each_match(call_.database, {.league = league_.id, .series = round_.id},
                           [&](const ListedMatch& match) { write_match(match); });
    for (const Standing& row : table_.rows) write_entrant(row);
    Json data = standings_data(call_, league_, table_, table_.rows.size());
    data.update({{"title", chosen_.title},
                 {"full", true},
                 {"order", league::order_in_words(table_).text(call_.locale)},
                 {"notices", table_notices(call_, chosen_, table_)},
                 {"round", about_round(call_, chosen_)}});
    if (league::is_cup(round_)) data.update(ties_data(call_, league::cup_of(call_.database, round_)));
    write_page("index.html", "published_table", std::move(data));
    return round_.number;
  }

 private:
  void write_page(const std::string& path, const char* content, Json data) const {
    data["published"] = true;
    sink_(path, render("published_frame",
                       {{"lang", name_of(call_.locale)},
                        {"title", data.at("title")},
                        {"league", league_.name},
                        {"series", chosen_.title},
                        {"assets", assets_link(call_.request)},
                        {"content", render(content, data, call_.locale)}},
                       call_.locale));
  }

  void write_entrant(const Standing& row) const {
    std::vector<ListedMatch> matches;
    league::for_each_match(call_.database, {.league = league_.id, .series = round_.id, .entrant = row.entrant},
                           [&](const ListedMatch& match) { matches.push_back(match); });
    Json standing = standing_row(call_, table_, row);
    standing.update({{"place", ordinal(row.rank, call_.locale)},
                     {"of", table_.rows.size()},
                     {"range", league::rank_range(table_.ratings->of(row.entrant), call_.locale)}});
    write_page(fmt::format("entrant-{}.html", number_of(row.entrant)), "published_entrant",
               {{"title", row.name},
                {"standing", std::move(standing)},
                {"larger_tables", has_larger_tables(call_, chosen_)},
                {"records", records_of(call_, league::entrant_by_id(call_.database, row.entrant), table_)},
                {"matches", match_rows(call_, calendar_, matches)}});
  }

  // Returns the first deals, the notable ones, those with a fault, and the last.
  [[nodiscard]] Json shown_deals(const Leg& leg, const Replay& replay, const games::MatchReport& report) const {
    const int first = static_cast<int>(std::min<std::int64_t>(first_deals_, leg.steps()));
    std::set<int> later = {leg.steps()};
    for (const games::Highlights& kind : report.highlights)
      for (const auto& [number, amount, entrants] : kind.deals) later.insert(number);
    for (const BotResult& bot : leg.result().bots) later.insert(bot.fault ? bot.fault->deal : 0);
    Json deals = replay.sides({1, first});
    for (int deal = 1; deal <= first; ++deal) deals[deal - 1]["deal"] = deal;
    for (const int deal : later) {
      if (deal > first && deal <= leg.steps()) deals.emplace_back(replay.sides({deal, deal}).at(0))["deal"] = deal;
    }
    for (std::size_t i = 0; i < deals.size(); ++i) {
      deals[i]["previous"] = deals[i == 0 ? 0 : i - 1]["deal"];
      deals[i]["following"] = deals[std::min(i + 1, deals.size() - 1)]["deal"];
    }
    return deals;
  }

  void write_match(const ListedMatch& listed) const {
    auto stored = league::find_match(call_.database, listed.id);
    if (!stored) return;
    const Leg leg(call_, std::move(*stored));
    const Match& match = leg.stored.match;
    Json data = {{"title", join(names_of(match.result.bots), " – ")},
                 {"fixture", match.result.fixture},
                 {"deals", say_count(call_, leg.game.sentence_code("count.deals"), match.result.deals)},
                 {"by_turns", leg.game.judged != nullptr},
                 {"bots", scoreboard_of(call_, leg)}};
    // Someone who has been disqualified is in no table, and so has no page.
    for (std::size_t place = 0; place < listed.seats.size(); ++place) {
      if (std::ranges::count(table_.rows, listed.seats[place].entrant, &Standing::entrant) == 0)
        data["bots"][place]["entrant"] = nullptr;
    }
    for (const MatchId id : league::legs_of(call_.database, listed.fixture))
      data["legs"].push_back({{"id", number_of(id)}, {"number", data["legs"].size() + 1}, {"here", id == listed.id}});
    if (leg.has_log() && leg.steps() > 0) {
      const games::MatchReport report =
          leg.game.log_format(match.rules)->report(match.deals, {names_of(match.result.bots), {1, 0}, {}});
      const Replay replay(call_, leg);
      Json& shown = data["replay"] = replay.overview(report, 1);
      if (shown["chart"].is_object()) shown["chart"].erase("cursor");
      shown["stages"] = shown_deals(leg, replay, report);
      shown["first"] = std::ssize(shown["stages"]) < leg.steps() ? Json(first_deals_) : Json();
    }
    write_page(fmt::format("match-{}.html", number_of(listed.id)), "published_match", std::move(data));
  }

  const Call& call_;
  const League& league_;
  Series round_;
  const PageSink& sink_;
  ChosenTable chosen_{call_, league_, round_};
  league::RatedTable table_ = league::rated_table(call_.database, chosen_.table());
  league::Calendar calendar_ = call_.calendar(league_.settings);
  std::int64_t first_deals_ = 0;
};

}  // namespace

std::int64_t write_publication(const Call& call, const Publication& publication, const PageSink& sink) {
  const Request at_root;
  Call visitor{at_root,     {},           call.database, call.options,    call.metrics,
               call.budget, call.guesses, call.rater,    call.live_games, call.slips};
  visitor.locale = publication.locale;
  return Publisher(visitor, publication, sink).write();
}

Response published_zip(const Call& call) {
  const Publication publication{call.league(), call.query_number("round"), call.query_number("deals"), call.locale};
  ContentWriter pages;
  std::vector<std::pair<std::string, std::uint64_t>> sizes;
  const std::int64_t round =
      write_publication(call, publication, [&](const std::string& path, const std::string& content) {
        pages.append(content);
        sizes.emplace_back(path, content.size());
      });
  const Content all = std::move(pages).finish();
  std::vector<File> files;
  files.reserve(sizes.size());
  for (std::uint64_t offset = 0; const auto& [path, size] : sizes)
    files.push_back({path, all.part(std::exchange(offset, offset + size), size)});
  return zip_response(call, files, publication.league.name + " - " + series_title(call, Series::Kind::round, round));
}

std::vector<Page> published_pages() {
  return {download_page("/leagues/{league}/published.zip", league::Right::manage_league, published_zip)};
}

}  // namespace liga::web
