#include "turns/journal.hpp"

namespace liga::games {
namespace {

// An item begins with 0 for a deal, or with 1 + kJournalSeats * kind + seat for a step.
constexpr std::uint64_t kLastTag = 3 * kJournalSeats;
constexpr std::uint64_t kLongestTime = 1'000'000'000;

}  // namespace

void put_dealt(std::string& journal, const DealtCards& dealt) {
  put_number(journal, 0);
  put_text(journal, std::string(dealt.begin(), dealt.end()));
}

void put_step(std::string& journal, const JournalStep& step) {
  put_number(journal, 1 + kJournalSeats * static_cast<std::size_t>(step.kind) + index_of(step.seat));
  put_number(journal, step.told.count());
  put_text(journal, step.line);
}

bool read_deal(ByteReader& journal, JournalDeal& recorded) {
  if (journal.done()) return false;
  journal.number_up_to(0);
  const std::string_view dealt = journal.text();
  recorded.dealt.assign(dealt.begin(), dealt.end());
  recorded.steps.clear();
  // A copy of the reader looks ahead, so that the next deal keeps its tag.
  while (!journal.done() && ByteReader(journal).number() != 0) {
    const std::uint64_t tag = journal.number_up_to(kLastTag);
    const std::chrono::milliseconds told(journal.number_up_to(kLongestTime));
    recorded.steps.push_back({seat_at((tag - 1) % kJournalSeats),
                              static_cast<JournalStep::Kind>((tag - 1) / kJournalSeats), told,
                              std::string(journal.text())});
  }
  return true;
}

}  // namespace liga::games
