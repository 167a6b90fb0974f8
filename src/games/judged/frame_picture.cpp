#include "judged/frame_picture.hpp"

#include <algorithm>

#include "judged/board_picture.hpp"
#include "judged/seat_names.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/cards.hpp"

namespace liga::games::judged {
namespace {

// A page holds many frames at once, so these bound what one of them can add to it.
constexpr std::size_t kMostFrameText = 64 * kKiB;
constexpr std::size_t kMostCardsShown = 1000;
constexpr std::size_t kMostHandsShown = 64;
constexpr std::size_t kLongestCardText = 24;

class FramePainter {
 public:
  FramePainter(const Rotation& rotation, const std::vector<std::string>& names, Locale locale)
      : rotation_(rotation), names_(names), locale_(locale) {}

  Json picture_of(const Json& frame) {
    Json picture = {{"caption", ""}, {"board", nullptr}, {"hands", Json::array()}, {"plain", ""}};
    if (frame.is_string()) picture["plain"] = shown(frame.get<std::string>());
    if (frame.is_string() || frame.is_null() || add_ready_shapes(frame, picture)) return picture;
    const std::string text = dump(frame);
    return {{"caption", ""}, {"board", nullptr}, {"hands", Json::array()}, {"plain", ""}, {"json", shown(text)}};
  }

 private:
  [[nodiscard]] std::string shown(const std::string& text) const {
    const std::string start = with_seat_names(std::string_view(text).substr(0, kMostFrameText), rotation_, names_);
    return printable_lines(start) + (text.size() > kMostFrameText ? "..." : "");
  }

  [[nodiscard]] std::string words_at(const Json& object, const char* key) const {
    const Json value = object.value(key, Json());
    const auto words = TranslatedText::from(value);
    return shown(words ? words->in(locale_) : value.is_null() ? "" : dump(value));
  }

  bool add_ready_shapes(const Json& frame, Json& picture) {
    if (!frame.contains("board") && !frame.contains("hands") && !frame.contains("text")) return false;
    picture["caption"] = words_at(frame, "text");
    if (frame.contains("board")) {
      Json board = board_picture(frame);
      if (board.is_null()) return false;
      board.contains("as_text") ? picture["plain"] = shown(board["as_text"]) : picture["board"] = std::move(board);
    }
    const Json hands = frame.value("hands", Json::array());
    if (!hands.is_array() || hands.size() > kMostHandsShown) return false;
    for (std::size_t place = 0; place < hands.size(); ++place) {
      // A bare list of cards is the hand of the seat at its place.
      const Json hand = hands[place].is_array() ? Json{{"seat", place}, {"cards", hands[place]}} : hands[place];
      if (!hand.is_object() || !hand.value("cards", Json::array()).is_array()) return false;
      picture["hands"].push_back(hand_picture(hand));
    }
    return true;
  }

  Json hand_picture(const Json& hand) {
    Json picture = {{"label", words_at(hand, "label")},
                    {"note", words_at(hand, "note")},
                    {"owner", nullptr},
                    {"cards", Json::array()}};
    if (const Json seat = hand.value("seat", Json()); seat.is_number_unsigned() && seat < rotation_.seats) {
      const std::size_t entrant = rotation_.entrant_at(seat.get<std::size_t>());
      picture["owner"] = {{"name", names_[entrant]}, {"place", entrant}};
    }
    const Json marks = hand.value("marks", Json::array());
    for (const Json& card : hand.value("cards", Json::array())) {
      if (++cards_shown_ > kMostCardsShown) break;
      const bool is_marked = std::find(marks.begin(), marks.end(), Json(picture["cards"].size())) != marks.end();
      picture["cards"].emplace_back(card_picture(card.is_string() ? card.get<std::string>() : dump(card)))["marked"] =
          is_marked;
    }
    return picture;
  }

  [[nodiscard]] Json card_picture(const std::string& text) const {
    const std::optional<Card> card = card_named(text);
    return {{"hidden", text == "?"},
            {"of_pack", card ? scene_of(*card, locale_) : Json()},
            {"word", card || text == "?" ? "" : excerpt(text.empty() ? " " : text, kLongestCardText)},
            {"is_long", display_width(text) > 3}};
  }

  const Rotation& rotation_;
  const std::vector<std::string>& names_;
  Locale locale_;
  std::size_t cards_shown_ = 0;
};

}  // namespace

Json frame_picture(const Json& frame, const Rotation& rotation, const std::vector<std::string>& names, Locale locale) {
  return FramePainter(rotation, names, locale).picture_of(frame);
}

}  // namespace liga::games::judged
