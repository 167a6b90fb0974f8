#include "output/judging.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/message.hpp"

namespace liga::cli {
namespace {

using rating::Conclusion;
using rating::Hypothesis;
using rating::SequentialTest;

// Values that were all the same give no bar, and not one of zero.
std::string with_bar(const rating::Mean& mean) {
  const auto error = mean.error();
  return fmt::format("{:+.1f}", rounded(mean.value(), 1)) +
         (error && *error > 0 ? fmt::format(" ± {:.1f}", *error) : "");
}

struct Wording {
  const char* name;  // in JSON
  const char* words;
};

Wording wording_of(Conclusion conclusion) {
  switch (conclusion) {
    case Conclusion::stronger:
      return {"stronger", "is stronger than"};
    case Conclusion::not_much_weaker:
      return {"not_much_weaker", "is not much weaker than"};
    case Conclusion::weaker:
      return {"weaker", "is weaker than"};
    case Conclusion::not_stronger:
      break;
  }
  return {"not_stronger", "is not clearly stronger than"};
}

void put(Json& object, const std::string& name, const rating::Mean& mean) {
  const auto error = mean.error();
  object[name] = rounded(mean.value(), 2);
  object[name + "_error"] = error ? Json(rounded(*error, 2)) : Json();
}

}  // namespace

double Judging::between_bounds() const {
  return std::clamp(0.5 + contest.evidence() / (2 * SequentialTest::kBound), 0.0, 1.0);
}

std::string Judging::progress() const {
  if (contest.accepted() && !contest.finding().is_final)
    return counted(contest.fixtures(), "fixture") + ", not stronger; is it weaker?";
  return evidence_in_words();
}

std::string Judging::evidence_in_words() const {
  return fmt::format("{}, evidence {:+.2f} of ±{:.2f}", counted(contest.fixtures(), "fixture"), contest.evidence(),
                     SequentialTest::kBound);
}

Json Judging::json() const {
  Json object;
  if (opponents.empty()) {
    const rating::Lead lead = contest.lead();
    object["lead"] = {{"elo", rounded(lead.elo, 1)},
                      {"elo_error", rounded(lead.error, 1)},
                      {"normalized_elo", rounded(lead.normalized, 1)},
                      {"chance", rounded(lead.chance, 4)}};
    put(object["lead"], "score", contest.gains().score);
  } else {
    Json& difference = object["difference"];
    put(difference, "share", contest.gains().share);
    put(difference, "score", contest.gains().score);
    for (std::size_t i = 0; i < opponents.size(); ++i) {
      Json& against = difference["against"].emplace_back(Json{{"bot", opponents[i]}});
      put(against, "share", contest.gains_against(i).share);
      put(against, "score", contest.gains_against(i).score);
    }
  }
  object["tally"] = contest.tally();
  if (const auto& test = contest.test()) {
    const auto& conclusion = contest.finding().conclusion;
    object["sprt"] = {
        {"accepted", contest.accepted() ? Json(contest.accepted() == Hypothesis::h1 ? "H1" : "H0") : Json()},
        {"conclusion", conclusion ? Json(wording_of(*conclusion).name) : Json()},
        {"llr", rounded(contest.evidence(), 4)},
        {"bounds", {-rounded(SequentialTest::kBound, 4), rounded(SequentialTest::kBound, 4)}},
        {"elo0", test->elo0},
        {"elo1", test->elo1},
        {"fixtures", contest.fixtures()}};
  }
  return object;
}

std::string Judging::words() const {
  const auto& test = contest.test();
  return (opponents.empty() ? lead_in_words() : difference_in_words()) + (test ? test_in_words(*test) : "");
}

std::string Judging::lead_in_words() const {
  const rating::Lead lead = contest.lead();
  const bool is_clear = std::abs(lead.elo) > lead.error && contest.fixtures() > 1;
  const std::string meaning =
      contest.accepted() ? "A test stops when luck favours its verdict, so these figures lean that way.\n"
      : contest.test()   ? ""
      : is_clear         ? fmt::format("That is more than luck: {} is the stronger.\n", names[lead.elo > 0 ? 0 : 1])
                         : "That could be luck. Play more with --repeat, or until it is clear with --sprt.\n";
  return fmt::format("{} against {}: {:+.0f} ± {:.0f} Elo, and {} in {} for each fixture{}.\n{}", names[0], names[1],
                     rounded(lead.elo, 0), lead.error, with_bar(contest.gains().score), measure,
                     contest.fixtures() == 1 ? " (one gives no bar)" : "", meaning);
}

std::string Judging::difference_in_words() const {
  const auto line = [&](std::string_view whom, const rating::HeadToHead::Gains& gains) {
    return fmt::format("  against {}: {} wins in 100 matches, and {} in {} for each fixture\n", whom,
                       with_bar(gains.share), with_bar(gains.score), measure);
  };
  std::string text = fmt::format("What {} gains over {} with the same cards, with 95% bars:\n", names[0], names[1]);
  for (std::size_t i = 0; i < opponents.size(); ++i) text += line(opponents[i], contest.gains_against(i));
  if (opponents.size() > 1) text += line("them all", contest.gains());
  const rating::Lead lead = contest.lead();
  if (contest.test()) return text;
  return text +
         (std::abs(lead.elo) > lead.error
              ? fmt::format("That is more than luck: {} does better against them.\n", names[lead.elo > 0 ? 0 : 1])
              : "That could be luck. Play more with --repeat, or until it is clear with --sprt.\n");
}

std::string Judging::test_in_words(const SequentialTest& test) const {
  const std::string unit = test.scale == SequentialTest::Scale::normalized ? "normalized Elo" : "Elo";
  const std::string field = opponents.empty() ? "" : " against these opponents";
  const rating::TestState& finding = contest.finding();
  if (!finding.conclusion) {
    return fmt::format("\nUndecided at the cap: {}. Raise the cap with --repeat, or widen the bounds.\n",
                       evidence_in_words());
  }
  const bool is_h1 = contest.accepted() == Hypothesis::h1;
  const char* remark = finding.conclusion != Conclusion::not_stronger ? ""
                       : !finding.is_final ? " The cap came before it was clear whether it is weaker."
                       : test.elo0 >= 0    ? " Nor is it clearly weaker."
                                           : "";
  return fmt::format("\n{} {} {}{}.{}\n{} is accepted: the lead is {} {} {}, with a 5% risk of error ({}).\n", names[0],
                     wording_of(*finding.conclusion).words, names[1], field, remark, is_h1 ? "H1" : "H0",
                     is_h1 ? "over" : "under", is_h1 ? test.elo0 : test.elo1, unit, evidence_in_words());
}

}  // namespace liga::cli
