#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "liga/admission/reading/code_reader.hpp"

// Finds which of many programs have code in common. docs/courses.md has the method and how well it does.
namespace liga::similarity {

// Two entries, by their places in the collection. The similarity is from 0 to 1.
struct SimilarPair {
  std::size_t first = 0;
  std::size_t second = 0;
  double similarity = 0;
};

// A file of one entry, with the lines that another entry has too.
struct MarkedFile {
  struct Place {
    int file = 0;
    int line = 0;  // from 1
  };
  struct Line {
    std::string text;
    std::optional<Place> match{};  // where the other entry has it
  };

  std::string path;
  std::vector<Line> lines{};
};

// The entries that are compared with each other. It never changes, so any thread may read it.
class EntryCollection {
 public:
  static constexpr std::int64_t kMostEntries = 3000;

  // Whatever is in one of `starters` counts for nothing. Entries with the same number in `authors` count as one when
  // code is weighed by how many have it; by default each has its own author. Throws Refusal for more than kMostEntries.
  EntryCollection(std::vector<admission::CodeFiles> entries, const std::vector<admission::CodeFiles>& starters,
                  std::vector<std::size_t> authors = {});

  // Returns whether nearly all of an entry's code, starters aside, counts for nothing because so many have it.
  [[nodiscard]] bool is_mostly_common(std::size_t entry) const;
  // Returns the pairs that have anything in common, the likeliest copies first.
  [[nodiscard]] std::vector<SimilarPair> pairs() const;
  [[nodiscard]] std::vector<MarkedFile> marked(std::size_t entry, std::size_t other) const;

 private:
  struct Holders {
    std::vector<std::uint32_t> entries;  // those that have one fragment, in order
    double weight = 0;
  };
  struct FragmentCounts {
    int rare = 0;
    int common = 0;
  };

  [[nodiscard]] double weight_of(std::size_t authors) const;

  std::vector<admission::CodeFiles> entries_;
  std::vector<FragmentCounts> counts_;                  // for each entry
  double many_ = 0;                                     // a fragment that this many authors have weighs nothing
  std::unordered_map<std::uint64_t, Holders> holders_;  // a fragment that counts for nothing is left out
};

}  // namespace liga::similarity
