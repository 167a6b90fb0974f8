#include "judging.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/text.hpp"

namespace liga::cli {
namespace {

using rating::Hypothesis;
using rating::SequentialTest;

// What the first bot scored above the mean of the table, over the legs. Between two that is what it won.
double net_of(const Record& record) {
  double net = 0;
  for (const Match& match : record)
    net += static_cast<double>(match.result.difference(0)) / static_cast<double>(match.result.bots.size());
  return net;
}

// Values that were all the same give no bar, and not one of zero.
std::string with_bar(const rating::Mean& mean) {
  const auto error = mean.error();
  return fmt::format("{:+.1f}", rounded(mean.value(), 1)) +
         (error && *error > 0 ? fmt::format(" ± {:.1f}", *error) : "");
}

void put(Json& object, const std::string& name, const rating::Mean& mean) {
  const auto error = mean.error();
  object[name] = rounded(mean.value(), 2);
  object[name + "_error"] = error ? Json(rounded(*error, 2)) : Json();
}

}  // namespace

Judging::Judging(games::Table table, std::vector<std::string> names, std::vector<std::string> opponents,
                 std::optional<SequentialTest> test)
    : table_(std::move(table)),
      names_(std::move(names)),
      opponents_(std::move(opponents)),
      test_(test),
      tally_(2 * games() + 1),
      gains_against_(opponents_.size()) {}

void Judging::add(const Record& record) {
  ++fixtures_;
  const std::int64_t halves = rating::halves_between(record, 0, 1);
  const double percent_a_half = 50.0 / table_.legs;
  if (opponents_.empty()) return observe(halves, static_cast<double>(halves) * percent_a_half, net_of(record));
  if (!first_of_pair_) {
    first_of_pair_.emplace(halves, net_of(record));
    return;
  }
  const auto [first_halves, first_net] = *first_of_pair_;
  first_of_pair_.reset();
  observe(first_halves - halves + games(), static_cast<double>(first_halves - halves) * percent_a_half,
          first_net - net_of(record));
}

void Judging::observe(std::int64_t bin, double share, double score) {
  ++tally_[bin];
  const std::size_t cycle = std::max<std::size_t>(opponents_.size(), 1);
  for (Gains* gains : {&gains_, opponents_.empty() ? nullptr : &gains_against_[observations_ % cycle]}) {
    if (gains == nullptr) continue;
    gains->share.add(share);
    gains->score.add(score);
  }
  // Only when every opponent has been met as often.
  if (++observations_ % cycle != 0 || !test_) return;
  evidence_ = test_->evidence(tally_, games());
  accepted_ = SequentialTest::accepted(evidence_);
}

double Judging::between_bounds() const { return std::clamp(0.5 + evidence_ / (2 * SequentialTest::kBound), 0.0, 1.0); }

std::string Judging::progress() const {
  return fmt::format("{}, evidence {:+.2f} of ±{:.2f}", counted(fixtures_, "fixture"), evidence_,
                     SequentialTest::kBound);
}

Json Judging::json() const {
  Json object;
  if (opponents_.empty()) {
    const rating::Lead lead = rating::lead_of(tally_, games());
    object["lead"] = {{"elo", rounded(lead.elo, 1)},
                      {"elo_error", rounded(lead.error, 1)},
                      {"normalized_elo", rounded(lead.normalized, 1)},
                      {"chance", rounded(lead.chance, 4)}};
    put(object["lead"], "score", gains_.score);
  } else {
    Json& difference = object["difference"];
    put(difference, "share", gains_.share);
    put(difference, "score", gains_.score);
    for (std::size_t i = 0; i < opponents_.size(); ++i) {
      Json& against = difference["against"].emplace_back(Json{{"bot", opponents_[i]}});
      put(against, "share", gains_against_[i].share);
      put(against, "score", gains_against_[i].score);
    }
  }
  object["tally"] = tally_;
  if (test_) {
    object["sprt"] = {{"accepted", accepted_ ? Json(accepted_ == Hypothesis::h1 ? "H1" : "H0") : Json()},
                      {"llr", rounded(evidence_, 4)},
                      {"bounds", {-rounded(SequentialTest::kBound, 4), rounded(SequentialTest::kBound, 4)}},
                      {"elo0", test_->elo0},
                      {"elo1", test_->elo1},
                      {"fixtures", fixtures_}};
  }
  return object;
}

std::string Judging::words() const {
  return (opponents_.empty() ? lead_in_words() : difference_in_words()) + (test_ ? test_in_words(*test_) : "");
}

std::string Judging::lead_in_words() const {
  const rating::Lead lead = rating::lead_of(tally_, games());
  const bool is_clear = std::abs(lead.elo) > lead.error && fixtures_ > 1;
  const std::string meaning =
      test_      ? "A test stops when luck favours its verdict, so these figures lean that way."
      : is_clear ? fmt::format("That is more than luck: {} is the stronger.", names_[lead.elo > 0 ? 0 : 1])
                 : "That could be luck. Play more with --repeat, or until it is clear with --sprt.";
  return fmt::format("{} against {}: {:+.0f} ± {:.0f} Elo, and {} in {} for each fixture{}.\n{}\n", names_[0],
                     names_[1], rounded(lead.elo, 0), lead.error, with_bar(gains_.score), table_.measure,
                     fixtures_ == 1 ? " (one gives no bar)" : "", meaning);
}

std::string Judging::difference_in_words() const {
  const auto line = [&](std::string_view whom, const Gains& gains) {
    return fmt::format("  against {}: {} wins in 100 matches, and {} in {} for each fixture\n", whom,
                       with_bar(gains.share), with_bar(gains.score), table_.measure);
  };
  std::string text = fmt::format("What {} gains over {} with the same cards, with 95% bars:\n", names_[0], names_[1]);
  for (std::size_t i = 0; i < opponents_.size(); ++i) text += line(opponents_[i], gains_against_[i]);
  if (opponents_.size() > 1) text += line("them all", gains_);
  const rating::Lead lead = rating::lead_of(tally_, games());
  if (test_) return text;
  return text +
         (std::abs(lead.elo) > lead.error
              ? fmt::format("That is more than luck: {} does better against them.\n", names_[lead.elo > 0 ? 0 : 1])
              : "That could be luck. Play more with --repeat, or until it is clear with --sprt.\n");
}

std::string Judging::test_in_words(const SequentialTest& test) const {
  const std::string unit = test.scale == SequentialTest::Scale::normalized ? "normalized Elo" : "Elo";
  const std::string field = opponents_.empty() ? "" : " against these opponents";
  if (!accepted_) {
    return fmt::format("\nUndecided at the cap: {}. Raise the cap with --repeat, or widen the bounds.\n", progress());
  }
  const rating::Lead lead = rating::lead_of(tally_, games());
  // Twice the bar, as a test stops where luck favours its verdict.
  const bool is_far_behind = lead.elo < -2 * lead.error;
  const bool is_h1 = accepted_ == Hypothesis::h1;
  const char* verdict = is_h1 ? (test.elo0 >= 0 ? "is stronger than" : "is not much weaker than")
                              : (test.elo1 > 0 && !is_far_behind ? "is not clearly stronger than" : "is weaker than");
  return fmt::format("\n{} {} {}{}.\n{} is accepted: the lead is {} {} {}, with a 5% risk of error ({}).\n", names_[0],
                     verdict, names_[1], field, is_h1 ? "H1" : "H0", is_h1 ? "over" : "under",
                     is_h1 ? test.elo0 : test.elo1, unit, progress());
}

}  // namespace liga::cli
