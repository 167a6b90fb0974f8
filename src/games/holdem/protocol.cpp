#include "holdem/protocol.hpp"

#include <fmt/compile.h>

#include <algorithm>

#include "holdem/terms.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games::holdem {
namespace {

constexpr std::size_t kLongestRegistration = 50;
constexpr std::size_t kLongestReply = 49;
constexpr std::size_t kLongestName = 20;
constexpr std::string_view kBlanks = " \t\r\n\v\f";

std::string words_of(Card card) {
  constexpr std::array<std::string_view, 4> kSuits = {"CLUBS", "DIAMONDS", "HEARTS", "SPADES"};
  const std::string point = rank_of(card) == 10 ? "10" : text_of(card).substr(0, 1);
  return fmt::format("{} {} ", kSuits[static_cast<std::size_t>(suit_of(card))], point);
}

std::string block(std::string_view tag, const std::string& lines) {
  return fmt::format("{0}/ \n{1}/{0} \n", tag, lines);
}

std::string card_block(std::string_view tag, std::span<const Card> cards) {
  std::string lines;
  for (const Card card : cards) lines += words_of(card) + '\n';
  return block(tag, lines);
}

TcpTransport::Place place_of_block(std::string_view block) {
  if (block == kGameOver) return TcpTransport::Place::ends_match;
  return block.starts_with("seat/") ? TcpTransport::Place::starts_deal : TcpTransport::Place::within_deal;
}

// A block runs to the line that closes its first tag. "game-over" has no tags, and is one line.
std::size_t length_of_block(std::string_view bytes) {
  const std::size_t first_end = bytes.find('\n') + 1;
  if (!bytes.substr(0, first_end).ends_with("/ \n")) return first_end;
  const std::string closing = "\n/" + std::string(bytes.substr(0, first_end - 3)) + " \n";
  return bytes.find(closing) + closing.size();
}

std::string_view as_read(std::string_view bytes, std::size_t most) {
  return bytes.substr(0, std::min(bytes.find('\0'), most));
}

std::string_view take_word(std::string_view& rest, std::size_t most = std::string_view::npos) {
  rest.remove_prefix(std::min(rest.find_first_not_of(kBlanks), rest.size()));
  const std::string_view word = rest.substr(0, std::min(rest.find_first_of(kBlanks), most));
  rest.remove_prefix(word.size());
  return word;
}

// A negative amount gives a minimum raise. In the contest's dealer it wrapped round, and that bug is not copied.
Chips amount_in(std::string_view rest) {
  constexpr Chips kHuge = 1'000'000'000'000;
  std::string_view digits = take_word(rest);
  if (digits.starts_with('+')) digits.remove_prefix(1);
  Chips amount = 0;
  for (const char digit : digits.substr(0, digits.find_first_not_of("0123456789")))
    amount = std::min(10 * amount + (digit - '0'), kHuge);
  return amount;
}

}  // namespace

TcpTransport contest_network() {
  TcpTransport tcp{.port = 6000,
                   .longest_read = kLongestRegistration,
                   .length_of_block = length_of_block,
                   .place_of_block = place_of_block};
  for (std::size_t seat = 0; seat < kFullTable; ++seat) {
    const std::string host = fmt::format("127.0.0.{}", seat + 1);
    const int port = 6001 + static_cast<int>(seat);
    tcp.clients.push_back({host, port, {"127.0.0.1", "6000", host, std::to_string(port), std::to_string(id_of(seat))}});
  }
  return tcp;
}

std::string seat_block(const Deal& deal, Variant variant) {
  const std::vector<Player>& players = deal.players();
  const auto line = [&](std::string_view title, const Player& player) {
    return fmt::format("{}{} {} {} \n", title, id_of(player.seat), player.stack, player.reserve);
  };
  const bool button_is_small = players.size() == 2 && variant == Variant::standard;
  std::string lines = line("button: ", players.back());
  for (std::size_t place = 0; place + 1 < players.size(); ++place)
    lines += line(place == 1 || button_is_small ? "big blind: " : place == 0 ? "small blind: " : "", players[place]);
  return block("seat", lines);
}

std::string blind_block(const Deal& deal) {
  std::string lines;
  for (const Deal::Move& blind : deal.moves())
    lines += fmt::format("{}: {} \n", id_of(deal.players()[blind.place].seat), blind.paid);
  return block("blind", lines);
}

std::string hold_block(const Player& player) { return card_block("hold", player.hole); }

std::string board_block(const Deal& deal) {
  const std::span<const Card> board = deal.board();
  return board.size() == 3 ? card_block("flop", board)
                           : card_block(board.size() == 4 ? "turn" : "river", board.last(1));
}

void put_snapshot(std::string& out, std::string_view tag, const Deal& deal, std::size_t place) {
  const std::vector<Player>& players = deal.players();
  out.append(tag).append("/ \n");
  std::array<char, 96> line;
  for (std::size_t back = 1; back <= players.size(); ++back) {
    const Player& player = players[(place + players.size() - back) % players.size()];
    if (player.action == Action::none) continue;
    out.append(line.data(), fmt::format_to(line.data(), FMT_COMPILE("{} {} {} {} {} \n"), id_of(player.seat),
                                           player.stack, player.reserve, player.bet, name_of(player.action)));
  }
  out += fmt::format("total pot: {} \n/{} \n", deal.pot(), tag);
}

std::string showdown_block(const Deal& deal) {
  std::string lines = card_block("common", deal.board());
  for (const Player& player : deal.players()) {
    if (player.is_live())
      lines += fmt::format("{}: {} {}{}{} \n", player.rank, id_of(player.seat), words_of(player.hole[0]),
                           words_of(player.hole[1]), name_of(player.category));
  }
  return block("showdown", lines);
}

std::string pot_win_block(const Deal& deal) {
  std::vector<Player> players = deal.players();
  std::ranges::stable_sort(players, {}, &Player::rank);
  std::string lines;
  for (const Player& player : players) {
    if (player.won > 0) lines += fmt::format("{}: {} \n", id_of(player.seat), player.won);
  }
  return block("pot-win", lines);
}

std::optional<Decision> read_reply(std::string_view bytes) {
  const std::string_view text = as_read(bytes, kLongestReply);
  for (const Action action : {Action::check, Action::call, Action::all_in, Action::raise, Action::fold}) {
    if (!contains(text, name_of(action))) continue;
    return Decision{action, action == Action::raise && text.starts_with("raise") ? amount_in(text.substr(5)) : 0};
  }
  return std::nullopt;
}

// Quirk: the contest's dealer takes the rest of a long name for the next word.
Registration read_registration(std::string_view bytes, std::size_t seat, Variant variant) {
  std::string_view rest = as_read(bytes, kLongestRegistration);
  const auto refused = [&, sent = excerpt(trim(rest))](const char* code) {
    return Registration{RuleViolation{FaultKind::bad_reply, {code, {{"line", sent}, {"id", id_of(seat)}}}}};
  };
  if (take_word(rest, 4) != "reg:") return refused("holdem.not_registration");
  if (parse_integer(take_word(rest)) != id_of(seat)) return refused("holdem.wrong_id");
  if (take_word(rest, variant == Variant::contest ? kLongestName : kLongestRegistration).empty())
    return refused("holdem.no_name");
  return {.wants_notifies = take_word(rest) == "need_notify"};
}

}  // namespace liga::games::holdem
