#include "liga/similarity/collection.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "fragments.hpp"
#include "liga/core/error.hpp"
#include "liga/core/text.hpp"

namespace liga::similarity {
namespace {

// A fragment counts for nothing once a third of the authors have it, but never while fewer than this many do.
constexpr double kFewestThatAreMany = 6;
// An entry weighs at least as much as this many rare fragments, so that one small change to a starter is no evidence.
constexpr double kLeastFragments = 30;
constexpr double kMostlyCommon = 0.9;
constexpr double kLeastSimilarity = 0.0005;
// Fewer shared fragments in a row than this are met by chance, and are not marked.
constexpr std::ptrdiff_t kShortestPassage = 4;

}  // namespace

EntryCollection::EntryCollection(std::vector<admission::CodeFiles> entries,
                                 const std::vector<admission::CodeFiles>& starters, std::vector<std::size_t> authors)
    : entries_(std::move(entries)), counts_(entries_.size()) {
  if (std::ssize(entries_) > kMostEntries) throw Refusal(Message{"similar.too_many", {{"most", kMostEntries}}});
  while (authors.size() < entries_.size()) authors.push_back(authors.size());
  many_ = std::max(static_cast<double>(std::set(authors.begin(), authors.end()).size()) / 3, kFewestThatAreMany);
  for (std::uint32_t entry = 0; entry < entries_.size(); ++entry) {
    for (const Fragment& fragment : fragments_of(entries_[entry])) {
      std::vector<std::uint32_t>& holders = holders_[fragment.hash].entries;
      if (holders.empty() || holders.back() != entry) holders.push_back(entry);
    }
  }
  for (const admission::CodeFiles& starter : starters) {
    for (const Fragment& fragment : fragments_of(starter)) holders_.erase(fragment.hash);
  }
  for (Holders& holders : std::views::values(holders_)) {
    std::set<std::size_t> distinct;
    for (const std::uint32_t entry : holders.entries) distinct.insert(authors[entry]);
    holders.weight = weight_of(distinct.size());
    for (const std::uint32_t entry : holders.entries)
      ++(holders.weight > 0 ? counts_[entry].rare : counts_[entry].common);
  }
  std::erase_if(holders_, [](const auto& each) { return each.second.weight <= 0; });
}

double EntryCollection::weight_of(std::size_t authors) const {
  return std::log(many_ / static_cast<double>(std::max<std::size_t>(authors, 2)));
}

bool EntryCollection::is_mostly_common(std::size_t entry) const {
  const auto [rare, common] = counts_.at(entry);
  return common >= kLeastFragments && common >= kMostlyCommon * (rare + common);
}

// The similarity is the weight that two entries share, over the geometric mean of their own weights.
std::vector<SimilarPair> EntryCollection::pairs() const {
  const std::size_t count = entries_.size();
  std::vector<double> own(count);
  std::vector<double> shared(count * count);
  for (const auto& [holders, weight] : std::views::values(holders_)) {
    for (auto first = holders.begin(); first != holders.end(); ++first) {
      own[*first] += weight;
      for (auto second = first + 1; second != holders.end(); ++second) shared[*first * count + *second] += weight;
    }
  }
  for (double& weight : own) weight = std::max(weight, kLeastFragments * weight_of(2));
  std::vector<SimilarPair> pairs;
  for (std::size_t first = 0; first < count; ++first) {
    for (std::size_t second = first + 1; second < count; ++second) {
      const double similarity = shared[first * count + second] / std::sqrt(own[first] * own[second]);
      if (similarity >= kLeastSimilarity) pairs.push_back({first, second, std::min(similarity, 1.0)});
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &SimilarPair::similarity);
  return pairs;
}

std::vector<MarkedFile> EntryCollection::marked(std::size_t entry, std::size_t other) const {
  std::vector<MarkedFile> files;
  for (const admission::CodeFile& file : entries_[entry]) {
    files.push_back({file.path});
    for (const std::string_view line : split(file.text, '\n')) files.back().lines.push_back({std::string(line)});
  }
  std::unordered_map<std::uint64_t, Fragment> theirs;
  for (const Fragment& fragment : fragments_of(entries_[other])) {
    if (holders_.contains(fragment.hash)) theirs.emplace(fragment.hash, fragment);
  }
  const std::vector<Fragment> own = fragments_of(entries_[entry]);
  const auto is_shared = [&](const Fragment& fragment) { return theirs.contains(fragment.hash); };
  for (auto start = own.begin(); (start = std::find_if(start, own.end(), is_shared)) != own.end();) {
    const std::span<const Fragment> passage(start, std::find_if_not(start, own.end(), is_shared));
    start += std::ssize(passage);
    if (std::ssize(passage) < kShortestPassage) continue;
    for (const Fragment& fragment : passage) {
      const Fragment& match = theirs.at(fragment.hash);
      for (int line = fragment.first_line; line <= fragment.last_line; ++line) {
        auto& mark = files[fragment.file].lines.at(line - 1).match;
        if (!mark) mark = {match.file, line == fragment.first_line ? match.first_line : match.last_line};
      }
    }
  }
  return files;
}

}  // namespace liga::similarity
