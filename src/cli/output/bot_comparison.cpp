#include "output/bot_comparison.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "liga/core/message.hpp"
#include "output/words.hpp"

namespace liga::cli {
namespace {

using rating::Conclusion;
using rating::Hypothesis;
using rating::SequentialTest;

// Formats a mean with its margin of error. If all the values were equal, the margin is left out and not shown as zero.
std::string with_margin(const rating::RunningMean& mean) {
  const auto error = mean.error();
  return say_number(fmt::format("{:+.1f}", rounded(mean.value(), 1)) +
                    (error && *error > 0 ? fmt::format(" ± {:.1f}", *error) : ""));
}

const std::map<Conclusion, std::string> kConclusionNames = {{Conclusion::stronger, "stronger"},
                                                            {Conclusion::not_much_weaker, "not_much_weaker"},
                                                            {Conclusion::weaker, "weaker"},
                                                            {Conclusion::not_stronger, "not_stronger"}};

void put_mean(Json& object, const std::string& name, const rating::RunningMean& mean) {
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
    return say("cli.test.second_part", {{"fixtures", head_to_head.fixtures()}});
  return evidence_in_words();
}

std::string BotComparison::evidence_in_words() const {
  return say("cli.test.evidence", {{"fixtures", head_to_head.fixtures()},
                                   {"evidence", fmt::format("{:+.2f}", head_to_head.evidence())},
                                   {"bound", fmt::format("{:.2f}", SequentialTest::kBound)}});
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
        {"conclusion", conclusion ? Json(kConclusionNames.at(*conclusion)) : Json()},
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
  std::string meaning;
  if (head_to_head.accepted()) {
    meaning = say_line("cli.lead.biased");
  } else if (!head_to_head.test()) {
    meaning = say_line(is_clear ? "cli.lead.clear" : "cli.lead.unclear", {{"name", names[lead.elo > 0 ? 0 : 1]}});
  }
  return say_line(head_to_head.fixtures() == 1 ? "cli.lead.one_fixture" : "cli.lead",
                  {{"first", names[0]},
                   {"second", names[1]},
                   {"elo", fmt::format("{:+.0f} ± {:.0f}", rounded(lead.elo, 0), lead.error)},
                   {"gain", with_margin(head_to_head.gains().score)},
                   {"measure", measure}}) +
         meaning;
}

std::string BotComparison::difference_in_words() const {
  const auto line = [&](const std::string& whom, const rating::HeadToHead::Gains& gains) {
    return "  " + say_line("cli.lead.against", {{"whom", whom},
                                                {"wins", with_margin(gains.share)},
                                                {"gain", with_margin(gains.score)},
                                                {"measure", measure}});
  };
  std::string text = say_line("cli.lead.gains", {{"first", names[0]}, {"second", names[1]}});
  for (std::size_t i = 0; i < opponents.size(); ++i) text += line(opponents[i], head_to_head.gains_against(i));
  if (opponents.size() > 1) text += line(say("cli.lead.everyone"), head_to_head.gains());
  const rating::Lead lead = head_to_head.lead();
  if (head_to_head.test()) return text;
  return text + say_line(std::abs(lead.elo) > lead.error ? "cli.lead.clear_in_field" : "cli.lead.unclear",
                         {{"name", names[lead.elo > 0 ? 0 : 1]}});
}

std::string BotComparison::test_in_words(const SequentialTest& test) const {
  const rating::TestState& finding = head_to_head.finding();
  if (!finding.conclusion) {
    return '\n' + say_line(undecided, {{"evidence", evidence_in_words()}});
  }
  const bool is_h1 = head_to_head.accepted() == Hypothesis::h1;
  std::string text =
      '\n' + say(opponents.empty() ? "cli.test.conclusion" : "cli.test.conclusion_in_field",
                 {{"first", names[0]}, {"is", kConclusionNames.at(*finding.conclusion)}, {"second", names[1]}});
  if (finding.conclusion == Conclusion::not_stronger && (!finding.is_final || test.elo0 >= 0))
    text += ' ' + say(finding.is_final ? "cli.test.not_weaker" : "cli.test.cap_reached");
  return text + '\n' +
         say_line(is_h1 ? "cli.test.h1" : "cli.test.h0",
                  {{"bound", fmt::format("{}", is_h1 ? test.elo0 : test.elo1)},
                   {"unit", test.scale == SequentialTest::Scale::normalized ? "normalized" : "logistic"},
                   {"evidence", evidence_in_words()}});
}

}  // namespace liga::cli
