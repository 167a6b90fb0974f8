#include "game_check/scripted_match.hpp"

#include "liga/core/text.hpp"
#include "liga/games/judged/matches.hpp"

namespace liga::admission {

std::string in_shape(const std::string& text, const games::ReplyShape& shape) {
  if (shape.fits(text)) return text;
  const std::string line = replace_all(text, "\n", " ");
  if (!shape.until.empty()) return shape.until + (line.empty() ? "" : ' ' + line);
  const std::size_t room = games::judged::kLongestReply / shape.lines - 1;
  return join(std::vector(shape.lines, line.substr(0, room)), "\n");
}

std::string play_script(const games::Game& game, const Script& script, const std::optional<Deviation>& deviation,
                        const games::judged::StartJudge& start_judge, const std::function<bool(int)>& goes_on) {
  const auto state = games::judged::start_match(game, script.rules, script.key, 1, start_judge, script.first_leg);
  const games::TableShape table = game.table(script.rules);
  std::vector<std::size_t> given(table.entrants);
  bool has_deviated = false;
  for (int turns_since = 0; !state->over() && goes_on(turns_since); turns_since += has_deviated || !deviation ? 1 : 0) {
    const games::Seats due = state->due();
    for (std::size_t entrant = 0; entrant < table.entrants; ++entrant) {
      const games::Seat seat = games::seat_at(entrant);
      std::string unread;
      state->tell(seat, {}, unread);
      if (!due[entrant]) continue;
      const std::size_t index = given[entrant]++;
      const bool deviates = deviation && ((entrant == deviation->entrant && index == deviation->reply) ||
                                          (has_deviated && deviation->is_for_all));
      has_deviated = has_deviated || deviates;
      const bool is_scripted = entrant < script.replies.size() && index < script.replies[entrant].size();
      const std::optional<std::string> text = deviates      ? deviation->text
                                              : is_scripted ? script.replies[entrant][index]
                                                            : "?";
      if (text && !state->answer(seat, in_shape(*text, state->reply_shape(seat)))) continue;
      state->forfeit(seat);
      state->note_status(seat, {{}, text ? FaultKind::bad_reply : FaultKind::timeout});
    }
    state->advance();
  }
  return state->take_deals();
}

}  // namespace liga::admission
