#include "output/bot_comparison.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "liga/core/message.hpp"

namespace liga::cli {
namespace {

using rating::Conclusion;
using rating::Hypothesis;
using rating::SequentialTest;

// Formats a mean with its margin of error. If all the values were equal, the margin is left out and not shown as zero.
std::string with_margin(const rating::Mean& mean) {
  const auto error = mean.error();
  return fmt::format("{:+.1f}", rounded(mean.value(), 1)) +
         (error && *error > 0 ? fmt::format(" ± {:.1f}", *error) : "");
}

struct Wording {
  const char* json_name;
  const char* words;
};

const std::map<Conclusion, Wording> kWordings = {
    {Conclusion::stronger, {"stronger", "is stronger than"}},
    {Conclusion::not_much_weaker, {"not_much_weaker", "is not much weaker than"}},
    {Conclusion::weaker, {"weaker", "is weaker than"}},
    {Conclusion::not_stronger, {"not_stronger", "is not clearly stronger than"}}};

void put_mean(Json& object, const std::string& name, const rating::Mean& mean) {
  const auto error = mean.error();
  object[name] = rounded(mean.value(), 2);
  object[name + "_error"] = error ? Json(rounded(*error, 2)) : Json();
}

}  // namespace

double BotComparison::between_bounds() const {
  return std::clamp(0.5 + head_to_head.evidence() / (2 * SequentialTest::kBound), 0.0, 1.0);
}

std::string BotComparison::progress() const {
  if (head_to_head.accepted() && !head_to_head.finding().is_final)
    return counted(head_to_head.fixtures(), "fixture") + ", not stronger; testing whether it is weaker";
  return evidence_in_words();
}

std::string BotComparison::evidence_in_words() const {
  return fmt::format("{}, evidence {:+.2f} of ±{:.2f}", counted(head_to_head.fixtures(), "fixture"),
                     head_to_head.evidence(), SequentialTest::kBound);
}

Json BotComparison::json() const {
  Json object;
  if (opponents.empty()) {
    const rating::Lead lead = head_to_head.lead();
    object["lead"] = {{"elo", rounded(lead.elo, 1)},
                      {"elo_error", rounded(lead.error, 1)},
                      {"normalized_elo", rounded(lead.normalized, 1)},
                      {"chance", rounded(lead.chance, 4)}};
    put_mean(object["lead"], "score", head_to_head.gains().score);
  } else {
    Json& difference = object["difference"];
    put_mean(difference, "share", head_to_head.gains().share);
    put_mean(difference, "score", head_to_head.gains().score);
    for (std::size_t i = 0; i < opponents.size(); ++i) {
      Json& against = difference["against"].emplace_back(Json{{"bot", opponents[i]}});
      put_mean(against, "share", head_to_head.gains_against(i).share);
      put_mean(against, "score", head_to_head.gains_against(i).score);
    }
  }
  object["tally"] = head_to_head.tally();
  if (const auto& test = head_to_head.test()) {
    const auto& conclusion = head_to_head.finding().conclusion;
    object["sprt"] = {
        {"accepted", head_to_head.accepted() ? Json(head_to_head.accepted() == Hypothesis::h1 ? "H1" : "H0") : Json()},
        {"conclusion", conclusion ? Json(kWordings.at(*conclusion).json_name) : Json()},
        {"llr", rounded(head_to_head.evidence(), 4)},
        {"bounds", {-rounded(SequentialTest::kBound, 4), rounded(SequentialTest::kBound, 4)}},
        {"elo0", test->elo0},
        {"elo1", test->elo1},
        {"fixtures", head_to_head.fixtures()}};
  }
  return object;
}

std::string BotComparison::words() const {
  const auto& test = head_to_head.test();
  return (opponents.empty() ? lead_in_words() : difference_in_words()) + (test ? test_in_words(*test) : "");
}

std::string BotComparison::lead_in_words() const {
  const rating::Lead lead = head_to_head.lead();
  const bool is_clear = std::abs(lead.elo) > lead.error && head_to_head.fixtures() > 1;
  const std::string meaning =
      head_to_head.accepted()
          ? "A test tends to stop when luck favours its verdict, so these figures are biased towards it.\n"
      : head_to_head.test() ? ""
      : is_clear            ? fmt::format("That is more than luck: {} is the stronger.\n", names[lead.elo > 0 ? 0 : 1])
                            : "That could be luck. Play more with --repeat, or until it is clear with --sprt.\n";
  return fmt::format("{} against {}: {:+.0f} ± {:.0f} Elo, and {} in {} for each fixture{}.\n{}", names[0], names[1],
                     rounded(lead.elo, 0), lead.error, with_margin(head_to_head.gains().score), measure,
                     head_to_head.fixtures() == 1 ? " (one fixture is too few for a margin)" : "", meaning);
}

std::string BotComparison::difference_in_words() const {
  const auto line = [&](std::string_view whom, const rating::HeadToHead::Gains& gains) {
    return fmt::format("  against {}: {} wins in 100 matches, and {} in {} for each fixture\n", whom,
                       with_margin(gains.share), with_margin(gains.score), measure);
  };
  std::string text = fmt::format("What {} gains over {} with the same cards, with 95% margins:\n", names[0], names[1]);
  for (std::size_t i = 0; i < opponents.size(); ++i) text += line(opponents[i], head_to_head.gains_against(i));
  if (opponents.size() > 1) text += line("all of them", head_to_head.gains());
  const rating::Lead lead = head_to_head.lead();
  if (head_to_head.test()) return text;
  return text +
         (std::abs(lead.elo) > lead.error
              ? fmt::format("That is more than luck: {} does better against them.\n", names[lead.elo > 0 ? 0 : 1])
              : "That could be luck. Play more with --repeat, or until it is clear with --sprt.\n");
}

std::string BotComparison::test_in_words(const SequentialTest& test) const {
  const std::string unit = test.scale == SequentialTest::Scale::normalized ? "normalized Elo" : "Elo";
  const std::string field = opponents.empty() ? "" : " against these opponents";
  const rating::TestState& finding = head_to_head.finding();
  if (!finding.conclusion) {
    return fmt::format("\nUndecided at the cap: {}. Allow more fixtures with --repeat, or widen the bounds.\n",
                       evidence_in_words());
  }
  const bool is_h1 = head_to_head.accepted() == Hypothesis::h1;
  const char* remark = finding.conclusion != Conclusion::not_stronger ? ""
                       : !finding.is_final
                           ? " The cap on fixtures was reached before it was clear whether it is weaker."
                       : test.elo0 >= 0 ? " Nor is it clearly weaker."
                                        : "";
  return fmt::format("\n{} {} {}{}.{}\n{} is accepted: the lead is {} {} {}, with a 5% risk of error ({}).\n", names[0],
                     kWordings.at(*finding.conclusion).words, names[1], field, remark, is_h1 ? "H1" : "H0",
                     is_h1 ? "over" : "under", is_h1 ? test.elo0 : test.elo1, unit, evidence_in_words());
}

}  // namespace liga::cli
