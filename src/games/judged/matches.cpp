#include "liga/games/judged/matches.hpp"

#include "judged/seat_names.hpp"
#include "judged/state.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games::judged {

std::unique_ptr<State> start_match(const Game& game, const Settings& settings, const SecretKey& key, int leg,
                                   StartJudge start_judge, std::string_view first_leg, Seats people) {
  const Terms terms(*game.judged, Settings::of(game.settings, settings));
  auto state = std::make_unique<JudgedState>(terms, key, leg, judge_opener(*game.judged, std::move(start_judge)),
                                             luck_in(terms, first_leg), people);
  state->begin();
  return state;
}

std::string export_of(const Game& game, const Match& match) {
  const Terms terms(*game.judged, Settings::of(game.settings, match.rules));
  std::vector<std::string> names;
  for (const BotResult& bot : match.result.bots)
    names.push_back(replace_all(replace_all(printable(bot.name), "\\", "\\\\"), "\"", "\\\""));
  if (names.size() != terms.entrants) throw DamagedData();
  std::string text;
  for (const StoredTurn& stored : stored_turns(match.deals)) {
    if (!stored.answers.empty()) continue;
    const Turn last(terms, stored);
    text += with_seat_names(last.ruling.exported, last.rotation, names);
  }
  return text;
}

std::string last_frame_of(const Game& game, const Match& match) {
  const std::vector<StoredTurn> turns = stored_turns(match.deals);
  if (turns.empty()) return "";
  const Turn last(Terms(*game.judged, Settings::of(game.settings, match.rules)), turns.back());
  return last.ruling.frame.is_null() ? "" : dump(last.ruling.frame);
}

}  // namespace liga::games::judged
