#include "liga/games/replay.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "exchange_sorter.hpp"
#include "liga/core/message.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games {
namespace {

// Feeds a log's answers to a fresh state.
class Replayer {
 public:
  Replayer(const Rules& rules, const LogFormat& format, const Match& match)
      : result_(match.result),
        table_(rules.table()),
        shuffler_(match.key),
        state_(rules.start(shuffler_, result_.leg)),
        moves_(format.moves(match.deals)),
        next_(moves_.size()) {
    replay_.input.resize(moves_.size());
  }

  Replay run() && {
    replay_.problem = play_match();
    replay_.outcome = state_->outcome();
    replay_.deals = state_->take_deals();
    return std::move(replay_);
  }

  // Plays only as far as `sorter` needs, and tells it what each seat is sent and answers.
  void run(ExchangeSorter& sorter) && {
    sorter_ = &sorter;
    while (!state_->over() && !sorter.is_past(state_->deal())) {
      if (play_turn()) return;
    }
    tell_all({});
  }

 private:
  using Problem = std::optional<Message>;

  [[nodiscard]] bool has_move(std::size_t seat) const { return next_[seat] < moves_[seat].size(); }

  [[nodiscard]] bool could_be_told(std::size_t seat) const {
    const std::size_t next = next_[seat];
    const bool afresh = next == 0 || table_.time_control.per == TimeControl::Per::move;
    const auto told = moves_[seat][next].told;
    return told.count() >= 0 && told <= (afresh ? table_.time_control.time : moves_[seat][next - 1].told);
  }

  void tell_all(Seats due) {
    for (std::size_t seat = 0; seat < moves_.size(); ++seat) {
      const auto told = due[seat] && has_move(seat) ? moves_[seat][next_[seat]].told : result_.last_told[seat];
      std::string& input = replay_.input[seat];
      state_->tell(seat_at(seat), told, input);
      if (sorter_ != nullptr) sorter_->note_sent(seat, state_->deal(), std::exchange(input, {}));
    }
  }

  void note_reply(std::size_t seat, Exchange::Reply reply, std::string_view answer = {}) {
    if (sorter_ != nullptr) sorter_->note_reply(seat, reply, answer);
  }

  Problem take_move(std::size_t seat) {
    const Move& move = moves_[seat][next_[seat]++];
    note_reply(seat, move.missed ? Exchange::Reply::missed : Exchange::Reply::answered, move.line);
    if (move.missed) return state_->excuse(seat_at(seat)) ? std::nullopt : Problem(Message{"mismatch.missed"});
    const auto violation = state_->answer(seat_at(seat), move.line);
    return violation ? std::optional(violation->message) : std::nullopt;
  }

  // A log keeps no answers from a turn that a fault cut short, so a seat with no fault may lack an answer there.
  Problem play_turn() {
    const Seats due = state_->due();
    tell_all(due);
    bool lacking = false;
    bool forfeited = false;
    for (std::size_t seat = 0; seat < moves_.size(); ++seat) {
      if (!due[seat]) continue;
      const BotResult& bot = result_.bots[table_.entrant_at[seat]];
      if (has_move(seat)) {
        if (!could_be_told(seat)) return Message{"mismatch.time", {{"name", bot.name}}};
        if (const Problem cause = take_move(seat))
          return Message{"mismatch.answer", {{"name", bot.name}, {"cause", *cause}}};
      } else if (bot.fault && bot.fault->deal == state_->deal()) {
        state_->forfeit(seat_at(seat));
        replay_.forfeited.set(seat);
        note_reply(seat, Exchange::Reply::faulted);
        forfeited = true;
      } else {
        note_reply(seat, Exchange::Reply::not_kept);
        lacking = true;
      }
    }
    if (lacking && !forfeited) return Message{"mismatch.ends_early"};
    state_->advance();
    return std::nullopt;
  }

  Problem play_match() {
    while (!state_->over()) {
      if (Problem problem = play_turn()) return problem;
    }
    tell_all({});
    for (std::size_t seat = 0; seat < moves_.size(); ++seat) {
      if (has_move(seat)) return Message{"mismatch.goes_on"};
    }
    return std::nullopt;
  }

  const MatchResult& result_;
  TableShape table_;
  KeyedShuffler shuffler_;
  std::unique_ptr<State> state_;
  std::vector<std::vector<Move>> moves_;
  std::vector<std::size_t> next_;
  Replay replay_;
  ExchangeSorter* sorter_ = nullptr;
};

std::vector<std::string> lines_of(const LogFormat& format, std::string_view deals) {
  std::vector<std::string> lines;
  format.write_deals(deals, [&](std::string_view block) {
    for (const std::string_view line : split(block, '\n')) lines.emplace_back(line);
  });
  return lines;
}

// Another program may have rewritten the log, so spacing, order and added fields do not count. The fields of `read`,
// which is the line as the game understood it, do count: a line need not have every field that its game knows.
std::optional<Message> compare_line(const std::string& logged, const std::string& read, const std::string& replayed) {
  if (logged == replayed) return std::nullopt;
  const Json found = parse_json(logged);
  const Json understood = parse_json(read);
  Json wanted = parse_json(replayed);
  for (const auto& field : understood.items()) wanted.emplace(field.key(), Json());
  for (const auto& field : wanted.items()) {
    const Json value = found.value(field.key(), Json());
    if (value != field.value()) {
      return Message{
          "mismatch.field",
          {{"field", field.key()}, {"logged", excerpt(dump(value))}, {"due", excerpt(dump(field.value()), 400)}}};
    }
  }
  return std::nullopt;
}

Message in_words(const Placing& placing) {
  Message outcome{placing.points == 1 ? "mismatch.placing.one_point" : "mismatch.placing",
                  {{"score", placing.score.text()},
                   {"points", fmt::to_string(placing.points)},
                   {"finish", std::string(name_of(placing.finish))}}};
  if (placing.survived + placing.strikes == 0) return outcome;
  return {"mismatch.placing.lasting",
          {{"outcome", outcome}, {"deals", placing.survived}, {"strikes", placing.strikes}}};
}

std::optional<Mismatch> compare_result(const MatchResult& result, const Replay& again) {
  if (again.problem) return Mismatch{again.outcome.deals + 1, *again.problem};
  if (again.outcome.deals != result.deals) {
    return Mismatch{0, Message{"mismatch.deals", {{"logged", result.deals}, {"due", again.outcome.deals}}}};
  }
  for (std::size_t i = 0; i < result.bots.size(); ++i) {
    const Placing& logged = result.bots[i].placing;
    const Placing& due = again.outcome.placings[i];
    if (logged == due) continue;
    return Mismatch{0, Message{"mismatch.result",
                               {{"name", result.bots[i].name}, {"logged", in_words(logged)}, {"due", in_words(due)}}}};
  }
  return std::nullopt;
}

std::optional<Mismatch> compare(const LogFormat& format, const Match& match, const std::vector<std::string>& logged,
                                const Replay& again) {
  const std::vector<std::string> replayed = lines_of(format, again.deals);
  // Only a judge's lines may lack fields.
  const bool may_differ = match.game.version && match.deals != again.deals;
  const std::vector<std::string> read = may_differ ? lines_of(format, match.deals) : std::vector<std::string>();
  for (std::size_t i = 0; i < std::min(logged.size(), replayed.size()); ++i) {
    if (auto what = compare_line(logged[i], i < read.size() ? read[i] : "{}", replayed[i]))
      return Mismatch{static_cast<int>(i) + 1, std::move(*what)};
  }
  return compare_result(match.result, again);
}

}  // namespace

void expect_fit(const Game& game, const Match& match) {
  const TableShape table = game.table(match.rules);
  const MatchResult& result = match.result;
  if (result.bots.size() != table.entrants || result.last_told.size() != table.entrant_at.size() || result.leg < 1 ||
      result.leg > table.legs) {
    throw Error(Message{
        "mismatch.table",
        {{"game", match.game.name}, {"bots", static_cast<std::int64_t>(table.entrants)}, {"legs", table.legs}}});
  }
}

Replay replay(const Game& game, const Match& match, const judged::StartJudge& start_judge) {
  expect_fit(game, match);
  if (game.replay != nullptr) return game.replay(game, match, start_judge);
  return Replayer(*game.rules(match.rules), *game.log_format(match.rules), match).run();
}

std::string input_of(const Game& game, const Match& match, std::size_t bot, std::optional<std::size_t> seat) {
  const std::vector<std::size_t> own = game.table(match.rules).seats_of(bot);
  if (seat && std::ranges::count(own, *seat) == 0)
    throw UsageError(Message{"seat.not_own", {{"seats", fmt::to_string(fmt::join(own, ", "))}}});
  if (game.restarts) return last_input_of(game, match, bot, "");
  Replay again = replay(game, match);
  if (again.problem) throw Error(Message{"mismatch.no_replay", {{"cause", *again.problem}}});
  const auto faulted = std::ranges::find_if(own, [&](std::size_t each) { return again.forfeited[each]; });
  return std::move(again.input[seat.value_or(faulted != own.end() ? *faulted : own.at(0))]);
}

std::string last_input_of(const Game& game, const Match& match, std::size_t bot, std::string_view format) {
  const std::unique_ptr<Dialogue> dialogue = game.restarts.value().make_dialogue(format);
  std::optional<std::string> last_answer;
  for (const auto& [turn, seats] : exchanges_in(game, match, {})) {
    for (const Exchange& exchange : seats.at(bot)) {
      if (last_answer) dialogue->recall_answer(*last_answer);
      dialogue->take_message(exchange.sent);
      last_answer = exchange.answer;
    }
  }
  return last_answer ? dialogue->input(true) : "";
}

std::map<int, DealExchanges> exchanges_in(const Game& game, const Match& match, DealRange range) {
  expect_fit(game, match);
  if (game.exchanges_in != nullptr) return game.exchanges_in(game, match, range);
  ExchangeSorter sorter(game, match.result.last_told.size(), range);
  Replayer(*game.rules(match.rules), *game.log_format(match.rules), match).run(sorter);
  return sorter.take();
}

Message describe(const Mismatch& difference) {
  return difference.deal == 0 ? Message{"mismatch.in_result", {{"what", difference.what}}}
                              : Message{"mismatch.in_deal", {{"deal", difference.deal}, {"what", difference.what}}};
}

std::optional<Mismatch> verify(const Game& game, const Match& match, const judged::StartJudge& start_judge) {
  const Replay again = games::replay(game, match, start_judge);
  if (again.deals == match.deals) return compare_result(match.result, again);
  const auto format = game.log_format(match.rules);
  const auto difference = compare(*format, match, lines_of(*format, match.deals), again);
  return difference ? difference : Mismatch{0, Message{"mismatch.stored"}};
}

std::optional<Mismatch> verify(const Game& game, const Match& match, const std::vector<std::string>& deal_lines,
                               const judged::StartJudge& start_judge) {
  return compare(*game.log_format(match.rules), match, deal_lines, games::replay(game, match, start_judge));
}

}  // namespace liga::games
