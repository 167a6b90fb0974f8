#include "turns/turn_log_format.hpp"

#include <nlohmann/json.hpp>

#include <utility>

#include "liga/games/cards.hpp"
#include "liga/model/json.hpp"

namespace liga::games {
namespace {

// A step is written as [seat, reply, time left]. The reply is null if it was missed, and false if the seat faulted.
Json json_of(const JournalStep& step) {
  Json item = {index_of(step.seat), step.kind == JournalStep::Kind::answer   ? Json(step.line)
                                    : step.kind == JournalStep::Kind::missed ? Json()
                                                                             : Json(false)};
  if (step.told != std::chrono::milliseconds()) item.push_back(step.told.count());
  return item;
}

JournalStep step_from(const Json& item) {
  const auto seat = checked_integer(item.at(0));
  const std::chrono::milliseconds told(item.size() > 2 ? checked_integer(item.at(2)) : 0);
  if (seat < 0 || seat >= std::int64_t{kJournalSeats} || told.count() < 0 || told > std::chrono::days(1))
    throw Error("a move is a seat, a reply and perhaps a time");
  const Json& reply = item.at(1);
  if (reply.is_string()) return {seat_at(seat), JournalStep::Kind::answer, told, reply.get<std::string>()};
  return {seat_at(seat), reply.is_null() ? JournalStep::Kind::missed : JournalStep::Kind::forfeit};
}

// Gives the dealer one step. Returns false if the rules do not allow the step.
bool apply_step(Dealer& dealer, const JournalStep& step) {
  if (!dealer.due()[index_of(step.seat)]) return false;
  std::string line = step.line;
  if (step.kind == JournalStep::Kind::answer && dealer.answer(step.seat, line)) return false;
  if (step.kind == JournalStep::Kind::missed && !dealer.excuse(step.seat)) return false;
  if (step.kind == JournalStep::Kind::forfeit) dealer.forfeit(step.seat);
  if (dealer.due().none()) dealer.advance();
  return true;
}

}  // namespace

DealtCards TurnLogFormat::append_cards(DealtCards numbers, const Json& cards) {
  for (const Json& text : cards) {
    for (const Card card : cards_named(text.get<std::string>())) numbers.push_back(static_cast<std::uint8_t>(card));
  }
  return numbers;
}

void TurnLogFormat::for_each_deal(std::string_view deals, Dealer& dealer, int last, const Visit& visit) {
  dealer.skips_messages = true;
  ByteReader journal(deals);
  JournalDeal recorded;
  for (int number = 1; number <= last && read_deal(journal, recorded); ++number) {
    if (dealer.over() || !dealer.wants_cards()) throw DamagedData();
    dealer.begin(recorded.dealt);
    for (const JournalStep& step : recorded.steps) {
      if (!apply_step(dealer, step)) throw DamagedData();
    }
    visit(number, recorded, dealer.outcome().deals == number);
  }
}

void TurnLogFormat::write_deals(std::string_view deals, const LineSink& sink) const {
  const std::unique_ptr<Dealer> own = make_dealer_();
  std::string block;
  for_each_deal(deals, *own, DealRange().last, [&](int number, const JournalDeal& recorded, bool is_finished) {
    Json line = {{"type", "deal"}, {"n", number}};
    line.update(cards_to_json(recorded.dealt));
    Json& steps = line["moves"] = Json::array();
    for (const JournalStep& step : recorded.steps) steps.push_back(json_of(step));
    line.update(is_finished ? ending_to_json(*own) : Json{{"unfinished", true}});
    block += dump(line) + '\n';
    if (block.size() > 64 * kKiB) sink(std::exchange(block, {}));
  });
  if (!block.empty()) sink(block);
}

std::string TurnLogFormat::read_deals(const std::vector<std::string>& lines) const {
  std::string journal;
  for_each_line(lines, [&](const Json& line) {
    put_dealt(journal, cards_from_json(line));
    for (const Json& item : line.at("moves")) put_step(journal, step_from(item));
  });
  return journal;
}

std::vector<std::vector<Move>> TurnLogFormat::moves(std::string_view deals) const {
  std::vector<std::vector<Move>> moves(make_dealer_()->table().entrant_at.size());
  ByteReader journal(deals);
  for (JournalDeal recorded; read_deal(journal, recorded);) {
    for (JournalStep& step : recorded.steps) {
      if (index_of(step.seat) >= moves.size()) throw DamagedData();
      if (step.kind != JournalStep::Kind::forfeit)
        moves[index_of(step.seat)].push_back({step.told, std::move(step.line), step.kind == JournalStep::Kind::missed});
    }
  }
  return moves;
}

}  // namespace liga::games
