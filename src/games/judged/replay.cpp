#include "judged/replay.hpp"

#include "judged/state.hpp"
#include "liga/model/judge_failure.hpp"

namespace liga::games::judged {
namespace {

// Says the stored lines of a judge again. Every run of a solo game's judge shares one position.
class StoredJudge final : public protocols::Judge {
 public:
  StoredJudge(const std::vector<StoredTurn>& turns, std::size_t& next) : turns_(turns), next_(next) {}

  std::string_view exchange(std::string_view /*line*/) override {
    if (next_ == turns_.size()) throw BadJudge(Message{"mismatch.ends_early"});
    return turns_[next_++].ruling;
  }
  std::string stop() override { return ""; }

 private:
  const std::vector<StoredTurn>& turns_;
  std::size_t& next_;
};

// Feeds a transcript's replies and faults to a fresh state.
class TranscriptReplayer {
 public:
  TranscriptReplayer(const Terms& terms, const Match& match, const StartJudge& start_judge)
      : terms_(terms),
        result_(match.result),
        turns_(stored_turns(match.deals)),
        state_(terms, match.key, result_.leg, opener_for(start_judge), luck_in(terms, match.deals)) {}

  Replay run() && {
    replay_.input.resize(terms_.entrants);
    try {
      replay_.problem = play_match();
    } catch (const JudgeError& error) {
      replay_.problem = error.message();
    }
    replay_.outcome = state_.outcome();
    replay_.deals = state_.take_deals();
    return std::move(replay_);
  }

 private:
  // A judge that would not say the same again is not run.
  JudgedState::OpenJudge opener_for(const StartJudge& start_judge) {
    if (start_judge && terms_.manifest().is_repeatable) return judge_opener(*terms_.definition, start_judge);
    return [this] { return std::make_unique<StoredJudge>(turns_, next_stored_); };
  }

  void tell_all() {
    for (std::size_t entrant = 0; entrant < terms_.entrants; ++entrant)
      state_.tell(seat_at(entrant), {}, replay_.input[entrant]);
  }

  std::optional<Message> play_turn(const Turn& turn) {
    const Seats due = state_.due();
    Seats lacking = due;
    for (std::size_t seat = 0; seat < terms_.seats; ++seat) {
      const std::size_t entrant = turn.rotation.entrant_at(seat);
      const auto& [reply, fault, time_left, said_too_much] = turn.answers[seat];
      if (due[entrant] && fault) state_.forfeit(seat_at(entrant));
      state_.note_status(seat_at(entrant), {time_left, due[entrant] ? fault : std::nullopt, said_too_much});
      if (reply || fault) lacking.reset(entrant);
      if (const auto violation = due[entrant] && reply ? state_.answer(seat_at(entrant), *reply) : std::nullopt)
        return Message{"mismatch.answer", {{"name", result_.bots[entrant].name}, {"cause", violation->message}}};
    }
    if (lacking.any()) return Message{"mismatch.ends_early"};
    state_.advance();
    return std::nullopt;
  }

  std::optional<Message> play_match() {
    for (state_.begin(); !state_.over();) {
      tell_all();
      if (state_.deal() > std::ssize(turns_)) return Message{"mismatch.ends_early"};
      if (auto problem = play_turn(Turn(terms_, turns_[state_.deal() - 1]))) return problem;
    }
    tell_all();
    if (state_.deal() < std::ssize(turns_)) return Message{"mismatch.goes_on"};
    for (std::size_t entrant = 0; entrant < terms_.entrants; ++entrant) {
      const BotResult& bot = result_.bots[entrant];
      if (state_.fault_of(entrant) != (bot.fault ? std::optional(bot.fault->kind) : std::nullopt))
        return Message{"judged.mismatch.fault", {{"name", bot.name}}};
    }
    return std::nullopt;
  }

  const Terms& terms_;
  const MatchResult& result_;
  std::vector<StoredTurn> turns_;
  std::size_t next_stored_ = 0;
  JudgedState state_;
  Replay replay_;
};

}  // namespace

Replay replay_transcript(const Game& game, const Match& match, const StartJudge& start_judge) {
  const Terms terms(*game.judged, Settings::of(game.settings, match.rules));
  return TranscriptReplayer(terms, match, start_judge).run();
}

std::map<int, DealExchanges> exchanges_in_transcript(const Game& game, const Match& match, DealRange range) {
  const Terms terms(*game.judged, Settings::of(game.settings, match.rules));
  const std::vector<StoredTurn> turns = stored_turns(match.deals);
  std::map<int, DealExchanges> deals;
  for (int number = range.first; number <= range.last && number <= std::ssize(turns); ++number) {
    const Turn turn(terms, turns[number - 1]);
    DealExchanges& exchanges = deals[number] = DealExchanges(terms.entrants);
    for (std::size_t seat = 0; seat < terms.seats; ++seat) {
      const std::size_t entrant = turn.rotation.entrant_at(seat);
      // A bot is sent nothing after its fault, whatever the judge says.
      if (const auto& fault = match.result.bots[entrant].fault; fault && fault->deal < number) continue;
      const std::string* sent = turn.ruling.sent_to(seat);
      const auto& [reply, fault, time_left, said_too_much] = turn.answers[seat];
      using enum Exchange::Reply;
      if (sent != nullptr || reply || fault)
        exchanges[entrant] = {{sent != nullptr ? *sent : "",
                               reply   ? answered
                               : fault ? faulted
                                       : not_asked,
                               reply.value_or("")}};
    }
  }
  return deals;
}

}  // namespace liga::games::judged
