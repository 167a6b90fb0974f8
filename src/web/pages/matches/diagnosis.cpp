#include "pages/matches/diagnosis.hpp"

#include <nlohmann/json.hpp>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/matches/crashes.hpp"
#include "pages/common/words.hpp"
#include "pages/matches/replay.hpp"
#include "pages/matches/transcripts.hpp"

namespace liga::web {
namespace {

constexpr std::size_t kShownOfStandardError = 4 * kKiB;

// Returns the end of a text, from the start of a line if there is one.
std::string_view end_of_errors(std::string_view text) {
  if (text.size() <= kShownOfStandardError) return text;
  text.remove_prefix(text.size() - kShownOfStandardError);
  if (const std::size_t end = text.find('\n'); end < text.size() - 1) text.remove_prefix(end + 1);
  return text;
}

}  // namespace

Json diagnosis_of(const Call& call, const Leg& leg, const games::MatchReport& report, std::size_t place) {
  const BotResult& bot = leg.result().bots[place];
  Json data = {{"name", bot.name},   {"place", place}, {"fault", fault_of(call, bot)},
               {"searching", false}, {"crash", ""},    {"last_words", last_words_of(call, leg, place)},
               {"losses", nullptr}};
  data["has_last_words"] = !data["last_words"].empty();
  if (place < report.losses.size() && !report.losses[place].deals.empty())
    data["losses"] = links_to(call, report.losses[place], names_of(leg.result().bots));
  if (!bot.fault || bot.fault->kind != FaultKind::crash) return data;
  const auto explanation = league::explanation_of_crash(call.database, leg.stored.listed, place);
  data["searching"] = !explanation;
  if (explanation)
    data["crash"] = explanation->empty() ? say(call, "diagnosis.no_line") : text_of(*explanation, call.locale);
  return data;
}

Json files_of(const Leg& leg, std::size_t place) {
  const Match& match = leg.stored.match;
  const std::string_view errors = match.standard_error[place];
  const std::string_view shown = end_of_errors(errors);
  return {{"name", match.result.bots[place].name},
          {"place", place},
          {"submission", number_of(leg.stored.listed.seats[place].submission)},
          {"errors", printable_lines(shown)},
          {"is_end_only", shown.size() < errors.size()},
          {"is_clipped", errors.size() > 2 * kErrorsKeptAtEachEnd && contains(errors, kEndOfCutMark)},
          {"unsplit", has_unsplit_errors(match, place)},
          {"reads_input", !leg.game.tcp}};
}

}  // namespace liga::web
