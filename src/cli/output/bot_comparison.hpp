#pragma once

#include <string>
#include <vector>

#include "liga/model/json.hpp"
#include "liga/rating/head_to_head.hpp"

namespace liga::cli {

// Says, in words or in JSON, whether the first bot of `liga match` is stronger than the second. The command owns it
// and adds each record to `head_to_head`.
struct BotComparison {
  rating::HeadToHead head_to_head;
  std::string measure;  // the unit of a score, such as "chips"
  std::vector<std::string> names;
  std::vector<std::string> opponents;            // empty if the two bots play each other
  const char* undecided = "cli.test.undecided";  // the sentence for a test that ran out of fixtures

  // Returns where the sequential test's evidence lies, from 0 at its lower bound to 1 at its upper bound.
  [[nodiscard]] double between_bounds() const;
  // Returns the words that go beside the progress bar of a sequential test.
  [[nodiscard]] std::string progress() const;

  // Returns an object with "lead" or "difference", "tally", and "sprt" if there is a sequential test.
  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string words() const;

 private:
  [[nodiscard]] std::string evidence_in_words() const;
  [[nodiscard]] std::string lead_in_words() const;
  [[nodiscard]] std::string difference_in_words() const;
  [[nodiscard]] std::string test_in_words(const rating::SequentialTest& test) const;
};

}  // namespace liga::cli
