#include "pages/matches/transcripts.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "pages/common/words.hpp"

namespace liga::web {
namespace {

// A long run of raises can make one deal's input very large.
constexpr std::size_t kMostInputShown = 32 * kKiB;

// A bot may end its lines as Windows does.
std::string shown_lines(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
  return printable_lines(replace_all(text.substr(0, kMostInputShown), "\r\n", "\n")) +
         (text.size() > kMostInputShown ? "..." : "");
}

Json passage_data(const Call& call, const games::Game& game, const ErrorPassage& passage) {
  const auto cut = static_cast<std::int64_t>(passage.cut);
  if (passage.last_deal != passage.deal) {
    return {{"head", ""},
            {"tail", ""},
            {"unsure", false},
            {"cut", say(call, game.sentence_code("transcript.unkept"),
                        {{"first", passage.deal}, {"last", passage.last_deal}})}};
  }
  return {{"head", shown_lines(passage.head)},
          {"tail", shown_lines(passage.tail)},
          {"unsure", !passage.has_sure_start},
          {"cut", cut == 0 ? "" : say_count(call, "transcript.cut", cut)}};
}

Json exchange_data(const Call& call, const games::Exchange& exchange) {
  using enum games::Exchange::Reply;
  const char* remark = exchange.reply == missed                                ? "transcript.missed"
                       : exchange.reply == faulted                             ? "transcript.faulted"
                       : exchange.reply == not_kept                            ? "transcript.not_kept"
                       : exchange.reply == answered && exchange.answer.empty() ? "transcript.blank"
                                                                               : nullptr;
  return {{"sent", shown_lines(exchange.sent)},
          {"answer", shown_lines(exchange.answer)},
          {"remark", remark == nullptr ? "" : say(call, remark)}};
}

}  // namespace

Transcripts::Transcripts(const Call& call, const Leg& leg, games::DealRange range) : call_(call), leg_(leg) {
  if (leg.transcribed_places.empty()) return;
  const Match& match = leg.stored.match;
  exchanges_ = games::exchanges_in(leg.game, match, range);
  for (const std::size_t place : leg.private_places) passages_[place] = unpack_passages(match.packed_passages(place));
}

Json Transcripts::of_deal(int deal) const {
  Json bots = Json::array();
  for (const std::size_t place : leg_.transcribed_places) {
    const bool is_private = passages_.contains(place);
    const std::vector<std::size_t> own = leg_.table.seats_of(place);
    Json seats = Json::array();
    for (const std::size_t seat : own) {
      if (Json shown = of_seat(place, seat, deal); !shown.is_null()) seats.push_back(std::move(shown));
    }
    if (seats.empty()) continue;
    bots.push_back({{"name", leg_.result().bots[place].name},
                    {"place", place},
                    {"several", own.size() > 1},
                    {"is_private", is_private},
                    {"unsplit", is_private && has_unsplit_errors(leg_.stored.match, place)},
                    {"seats", std::move(seats)}});
  }
  return bots;
}

// Returns null for a seat that was sent nothing and wrote nothing.
Json Transcripts::of_seat(std::size_t place, std::size_t seat, int deal) const {
  Json shown = {{"seat", seat},       {"exchanges", Json::array()}, {"left_out", ""},
                {"written", nullptr}, {"closing", nullptr},         {"runs_on", false}};
  if (const auto found = exchanges_.find(deal); found != exchanges_.end()) {
    const std::vector<games::Exchange>& all = found->second[seat];
    std::size_t count = 0;
    for (std::size_t size = 0; count < all.size() && size < kMostInputShown; size += all[count++].sent.size())
      shown["exchanges"].push_back(exchange_data(call_, all[count]));
    if (count < all.size())
      shown["left_out"] = say_count(call_, "transcript.left_out", static_cast<std::int64_t>(all.size() - count));
  }
  if (!passages_.contains(place)) return shown["exchanges"].empty() ? Json() : shown;
  const bool is_last = deal == leg_.steps();
  for (const ErrorPassage& passage : passages_.at(place)) {
    if (passage.seat != seat) continue;
    if (passage.deal <= deal && deal <= passage.last_deal) shown["written"] = passage_data(call_, leg_.game, passage);
    if (passage.deal == kAfterLastDeal && is_last) shown["closing"] = passage_data(call_, leg_.game, passage);
    if (passage.deal == deal + 1 && !passage.has_sure_start) shown["runs_on"] = true;
  }
  const bool has_part = !shown["exchanges"].empty() || !shown["written"].is_null() || !shown["closing"].is_null();
  return has_part ? shown : Json();
}

bool has_unsplit_errors(const Match& match, std::size_t place) {
  return !match.standard_error[place].empty() && match.packed_passages(place).empty();
}

Json last_words_of(const Call& call, const Leg& leg, std::size_t place) {
  const Match& match = leg.stored.match;
  Json words = Json::array();
  const std::optional<Fault>& fault = match.result.bots[place].fault;
  for (const ErrorPassage& passage : unpack_passages(match.packed_passages(place))) {
    if (fault && passage.deal == fault->deal) words.push_back(passage_data(call, leg.game, passage));
  }
  return words;
}

}  // namespace liga::web
