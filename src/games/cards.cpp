#include "liga/games/cards.hpp"

#include <nlohmann/json.hpp>

#include <bitset>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games {
namespace {

constexpr std::string_view kRanks = "23456789TJQKA";
constexpr std::string_view kSuits = "cdhs";

}  // namespace

char letter_of(Suit suit) { return kSuits[static_cast<std::size_t>(suit)]; }

std::optional<Suit> suit_lettered(char letter) {
  const std::size_t place = kSuits.find(ascii_lower({&letter, 1}));
  return place == std::string_view::npos ? std::nullopt : std::optional(static_cast<Suit>(place));
}

std::string text_of(Card card) { return {kRanks[rank_of(card) - 2], letter_of(suit_of(card))}; }

std::optional<Card> card_named(std::string_view text) {
  const bool is_ten = text.starts_with("10");
  if (text.size() != (is_ten ? 3 : 2)) return std::nullopt;
  const std::size_t rank = is_ten ? 8 : ascii_lower(kRanks).find(ascii_lower(text.substr(0, 1)));
  const auto suit = suit_lettered(text.back());
  return suit && rank != std::string::npos ? std::optional(card_of(static_cast<int>(rank) + 2, *suit)) : std::nullopt;
}

std::string text_of(std::span<const Card> cards) {
  std::string text;
  for (const Card card : cards) text.append(text.empty() ? "" : " ").append(text_of(card));
  return text;
}

std::vector<Card> cards_named(std::string_view text) {
  std::vector<Card> cards;
  for (const std::string_view name : split(text, ' ')) {
    const auto card = card_named(name);
    if (!card) throw Error(Message{"log_file.card", {{"name", excerpt(name)}}});
    cards.push_back(*card);
  }
  return cards;
}

std::vector<Card> cards_numbered(std::span<const std::uint8_t> numbers) {
  std::bitset<kPackSize> seen;
  std::vector<Card> cards;
  cards.reserve(numbers.size());
  for (const std::uint8_t number : numbers) {
    if (number >= kPackSize || seen[number]) throw DamagedData();
    seen.set(number);
    cards.push_back(Card{number});
  }
  return cards;
}

Json scene_of(Card card, Locale locale) {
  constexpr std::array<const char*, 4> kPips = {"♣", "♦", "♥", "♠"};
  const std::string code = text_of(card);
  return {{"code", code},
          {"index", rank_of(card) == 10 ? "10" : code.substr(0, 1)},
          {"pip", kPips[static_cast<std::size_t>(suit_of(card))]},
          {"suit", code.substr(1)},
          {"label", Message{"card", {{"rank", std::to_string(rank_of(card))}, {"suit", code.substr(1)}}}.text(locale)}};
}

Json scene_of(std::span<const Card> cards, Locale locale) {
  Json all = Json::array();
  for (const Card card : cards) all.push_back(scene_of(card, locale));
  return all;
}

}  // namespace liga::games
