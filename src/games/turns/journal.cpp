#include "turns/journal.hpp"

namespace liga::games {
namespace {

// An item begins with 0 for a deal, or with 1 + kMostSeats * kind + seat for a step.
constexpr std::uint64_t kLastTag = 3 * kMostSeats;
constexpr std::uint64_t kLongestTime = 1'000'000'000;

}  // namespace

void put_dealt(std::string& journal, const DealtCards& dealt) {
  put_number(journal, 0);
  put_text(journal, std::string(dealt.begin(), dealt.end()));
}

void put_step(std::string& journal, const JournalStep& step) {
  put_number(journal, 1 + kMostSeats * static_cast<std::size_t>(step.kind) + index_of(step.seat));
  put_number(journal, step.told.count());
  put_text(journal, step.line);
}

JournalReader::JournalReader(std::string_view journal) : reader_(journal), more_(!journal.empty()) {
  if (more_) reader_.number_up_to(0);
}

bool JournalReader::next(JournalDeal& recorded) {
  if (!more_) return false;
  const std::string_view dealt = reader_.text();
  recorded.dealt.assign(dealt.begin(), dealt.end());
  recorded.steps.clear();
  while (!reader_.done()) {
    const std::uint64_t tag = reader_.number_up_to(kLastTag);
    if (tag == 0) return true;
    const std::chrono::milliseconds told(reader_.number_up_to(kLongestTime));
    recorded.steps.push_back({seat_at((tag - 1) % kMostSeats), static_cast<JournalStep::Kind>((tag - 1) / kMostSeats),
                              told, std::string(reader_.text())});
  }
  more_ = false;
  return true;
}

}  // namespace liga::games
