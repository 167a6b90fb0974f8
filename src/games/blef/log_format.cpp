#include "blef/log_format.hpp"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include "blef/stored_deals.hpp"
#include "liga/model/json.hpp"

namespace liga::games::blef {
namespace {

constexpr std::size_t kBlock = 64 * kKiB;
constexpr std::size_t kLongestLine = 512;

constexpr std::array<std::string_view, 5> kEndings = {
    R"("showdown","winner":null)", R"("showdown","winner":0)", R"("showdown","winner":1)",
    R"("blind","winner":0)",       R"("blind","winner":1)",
};

char* put_hand(char* out, const Hand& hand) {
  char separator = '[';
  for (const Card card : hand.cards()) {
    *out++ = std::exchange(separator, ',');
    *out++ = static_cast<char>('0' + rank_of(card));
  }
  *out++ = ']';
  return out;
}

// The line is formatted directly, because building a JSON value for each deal would cost more than playing the deal.
char* put_line(char* out, const SettledDeal& entry) {
  const Deal& deal = entry.deal;
  out = fmt::format_to(out, FMT_COMPILE(R"({{"type":"deal","n":{},"stake":{},"cards":[)"), entry.number,
                       entry.stake.count);
  out = put_hand(out, deal.hands[0]);
  *out++ = ',';
  out = put_hand(out, deal.hands[1]);
  out = fmt::format_to(out, FMT_COMPILE(R"(],"replies":[[{},{}],[{},{}]],"time_left_ms":[{},{}],"outcome":)"),
                       deal.replies[0].bid.count, deal.replies[0].raise.count, deal.replies[1].bid.count,
                       deal.replies[1].raise.count, deal.told[0].count(), deal.told[1].count());
  return fmt::format_to(out, FMT_COMPILE("{},\"amount\":{},\"chips\":[{},{}]}}\n"),
                        kEndings[static_cast<std::size_t>(deal.ending)], entry.amount.count, entry.after[0].count,
                        entry.after[1].count);
}

Hand hand_from(const Json& cards) {
  const auto card = [&](std::size_t place) {
    const auto rank = checked_integer(cards.at(place));
    if (rank < 1 || rank > kRanks) throw Error("a card is a number from 1 to 8");
    return static_cast<Card>(rank);
  };
  return {card(0), card(1), card(2)};
}

DealEnding ending_from(const Json& line) {
  const Json& winner = line.at("winner");
  if (winner.is_null()) return DealEnding::tie;
  if (line.at("outcome") == "blind") return winner == 0 ? DealEnding::first_blind : DealEnding::second_blind;
  return winner == 0 ? DealEnding::first_at_showdown : DealEnding::second_at_showdown;
}

Deal deal_from(const Json& line) {
  Deal deal;
  for (std::size_t seat = 0; seat < 2; ++seat) {
    const Json& reply = line.at("replies").at(seat);
    deal.hands[seat] = hand_from(line.at("cards").at(seat));
    deal.replies[seat] = {{checked_integer(reply.at(0))}, {checked_integer(reply.at(1))}};
    deal.told[seat] = std::chrono::milliseconds(checked_integer(line.at("time_left_ms").at(seat)));
  }
  deal.ending = ending_from(line);
  return deal;
}

}  // namespace

void BlefLogFormat::write_deals(std::string_view deals, const LineSink& sink) const {
  std::array<char, kBlock + kLongestLine> block;
  char* end = block.data();
  const auto flush = [&] { sink({block.data(), std::exchange(end, block.data())}); };
  DealReader reader(terms_, deals);
  for (SettledDeal entry; reader.next(entry);) {
    end = put_line(end, entry);
    if (end >= block.data() + kBlock) flush();
  }
  if (end != block.data()) flush();
}

std::string BlefLogFormat::read_deals(const std::vector<std::string>& lines) const {
  DealWriter writer(terms_);
  for_each_line(lines, [&](const Json& line) { writer.add(deal_from(line)); });
  return writer.take();
}

std::vector<std::vector<Move>> BlefLogFormat::moves(std::string_view deals) const {
  std::vector<std::vector<Move>> moves(2);
  DealReader reader(terms_, deals);
  for (SettledDeal entry; reader.next(entry);) {
    for (std::size_t seat = 0; seat < 2; ++seat) {
      const Reply& reply = entry.deal.replies[seat];
      moves[seat].push_back({entry.deal.told[seat], fmt::format("{} {}", reply.bid.count, reply.raise.count)});
    }
  }
  return moves;
}

}  // namespace liga::games::blef
