#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "liga/model/json.hpp"

// The cards of the ordinary pack of 52. They are plain values, and any thread may call these functions.
namespace liga::games {

enum class Suit : std::uint8_t { clubs, diamonds, hearts, spades };

// A card's number is 13 times its suit, plus its rank less 2. Stored deals depend on this numbering.
enum class Card : std::uint8_t {};

constexpr int kPackSize = 52;
constexpr int kAce = 14;

// Ranks run from 2 to kAce.
constexpr Card card_of(int rank, Suit suit) { return static_cast<Card>(13 * static_cast<int>(suit) + rank - 2); }
constexpr int rank_of(Card card) { return static_cast<int>(card) % 13 + 2; }
constexpr Suit suit_of(Card card) { return static_cast<Suit>(static_cast<int>(card) / 13); }

// A suit's letter is "c", "d", "h" or "s".
char letter_of(Suit suit);
std::optional<Suit> suit_lettered(char letter);

// A card's text is like "Th", the ten of hearts. Reading accepts either case, and 10 for T.
std::string text_of(Card card);
std::optional<Card> card_named(std::string_view text);
// Returns the cards' texts with spaces between them.
std::string text_of(std::span<const Card> cards);

// Reads such a list from a log. Throws Error for a word that is not a card.
std::vector<Card> cards_named(std::string_view text);

// Reads stored cards. Throws DamagedData unless the numbers are those of different cards.
std::vector<Card> cards_numbered(std::span<const std::uint8_t> numbers);

// These two return the data for the template "card".
Json scene_of(Card card, Locale locale);
Json scene_of(std::span<const Card> cards, Locale locale);

}  // namespace liga::games
