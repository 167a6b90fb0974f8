#include <algorithm>

#include "judged/display.hpp"
#include "judged/frame_picture.hpp"
#include "judged/seat_names.hpp"
#include "judged/transcript.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games::judged {
namespace {

// A frame stays on show while the judge gives no other, for up to this many turns.
constexpr std::size_t kTurnsAFrameLasts = 200;
// A person at the table is shown this much of what their seat was sent and answered.
constexpr std::size_t kTurnsRecalled = 300;
constexpr std::size_t kBytesRecalled = 32 * kKiB;
constexpr std::size_t kMostChoicesShown = 400;

// Makes the scenes of a transcript for one reader, who sees everything unless they are limited to an entrant's seat.
class SceneMaker {
 public:
  SceneMaker(const Terms& terms, std::string_view stored, std::optional<std::size_t> entrant,
             const std::vector<std::string>& names, Locale locale)
      : terms_(terms), turns_(stored_turns(stored)), entrant_(entrant), names_(names), locale_(locale) {}

  [[nodiscard]] const std::vector<StoredTurn>& turns() const { return turns_; }

  [[nodiscard]] Json scene_at(std::size_t index) const {
    const Rotation rotation{turns_[index].first_entrant, terms_.entrants, terms_.seats};
    const Json frame = latest_frame(index);
    Json scene = frame_picture(frame, rotation, names_, locale_);
    scene["is_blank"] = frame.is_null();
    scene["is_withheld"] = frame.is_null() && entrant_;
    std::vector<std::string> seated;
    for (std::size_t seat = 0; seat < terms_.seats; ++seat) {
      const std::size_t entrant = rotation.entrant_at(seat);
      seated.push_back(names_[entrant]);
      scene["seats"].push_back({{"seat", seat}, {"name", names_[entrant]}});
    }
    if (terms_.manifest().viewer.empty()) return scene;
    const auto own = entrant_ ? rotation.seat_of(*entrant_) : std::nullopt;
    scene["for_viewer"] = dump({{"frame", with_names(frame, rotation)},
                                {"turn", index + 1},
                                {"names", seated},
                                {"seat", own ? Json(*own) : Json()},
                                {"settings", json_of(terms_.settings)},
                                {"language", name_of(locale_)}});
    return scene;
  }

 private:
  // In the text of JSON a placeholder can stand only inside a string, so the names go in as a string would spell them.
  [[nodiscard]] Json with_names(const Json& frame, const Rotation& rotation) const {
    std::vector<std::string> escaped;
    for (const std::string& name : names_) {
      const std::string quoted = dump(Json(name));
      escaped.push_back(quoted.substr(1, quoted.size() - 2));
    }
    return Json::parse(with_seat_names(dump(frame), rotation, escaped));
  }

  [[nodiscard]] Json frame_in(Turn turn) const {
    if (!entrant_) return std::move(turn.ruling.frame);
    const auto seat = turn.rotation.seat_of(*entrant_);
    if (const Json* view = seat ? turn.ruling.view_of(*seat) : nullptr) return *view;
    return seat && terms_.manifest().has_public_frames ? std::move(turn.ruling.frame) : Json();
  }

  [[nodiscard]] Json latest_frame(std::size_t index) const {
    for (std::size_t back = 0; back <= std::min(index, kTurnsAFrameLasts); ++back) {
      const StoredTurn& stored = turns_[index - back];
      if (stored.first_entrant != turns_[index].first_entrant) break;
      if (Json frame = frame_in(Turn(terms_, stored)); !frame.is_null()) return frame;
    }
    return nullptr;
  }

  const Terms& terms_;
  std::vector<StoredTurn> turns_;
  std::optional<std::size_t> entrant_;
  const std::vector<std::string>& names_;
  Locale locale_;
};

// Returns what an entrant was last sent and answered, oldest first.
Json recent_exchanges(const Terms& terms, const std::vector<StoredTurn>& turns, std::size_t entrant) {
  Json recalled = Json::array();
  std::size_t bytes = 0;
  for (std::size_t back = 1; back <= std::min(turns.size(), kTurnsRecalled) && bytes < kBytesRecalled; ++back) {
    const Turn turn(terms, turns[turns.size() - back]);
    const auto seat = turn.rotation.seat_of(entrant);
    if (!seat) continue;
    const std::string* text = turn.ruling.sent_to(*seat);
    std::string sent = text != nullptr ? printable_lines(replace_all(*text, "\r\n", "\n")) : "";
    if (sent.ends_with('\n')) sent.pop_back();
    const std::string answer = printable_lines(turn.answers[*seat].reply.value_or(""));
    if (sent.empty() && answer.empty()) continue;
    bytes += sent.size() + answer.size();
    recalled.insert(recalled.begin(), Json{{"sent", sent}, {"answer", answer}});
  }
  return recalled;
}

Json question_of(const Ruling::Ask& ask, Locale locale) {
  const ReplyShape& shape = ask.shape;
  const Message prompt{!shape.until.empty() ? "judged.play.until"
                       : shape.lines > 1    ? "judged.play.lines"
                                            : "judged.play.line",
                       {{"lines", static_cast<std::int64_t>(shape.lines)}, {"until", shape.until}}};
  Json question = {{"prompt", prompt.text(locale)},
                   {"several_lines", shape.lines > 1 || !shape.until.empty()},
                   {"has_choices", !ask.choices.empty() && ask.choices.size() <= kMostChoicesShown},
                   {"choices", Json::array()}};
  for (const auto& [label, reply] : ask.choices) {
    if (question["has_choices"] == true) question["choices"].push_back({{"label", excerpt(label)}, {"reply", reply}});
  }
  return question;
}

}  // namespace

Json scenes_of(const Terms& terms, std::string_view stored, const DisplayOptions& options) {
  const auto& viewer = options.viewer;
  const SceneMaker maker(terms, stored, viewer ? std::optional(viewer->entrant) : std::nullopt, options.names,
                         options.locale);
  const std::int64_t last = std::min<std::int64_t>(
      std::min(options.range.last, viewer ? viewer->last_deal : options.range.last), std::ssize(maker.turns()));
  Json scenes = Json::array();
  for (int number = options.range.first; number <= last; ++number) scenes.push_back(maker.scene_at(number - 1));
  return scenes;
}

Json table_view(const Terms& terms, std::string_view stored, std::size_t entrant, const std::vector<std::string>& names,
                Locale locale) {
  const SceneMaker maker(terms, stored, entrant, names, locale);
  const std::vector<StoredTurn>& turns = maker.turns();
  Json view = maker.scene_at(turns.size() - 1);
  const Turn last(terms, turns.back());
  const auto seat = last.rotation.seat_of(entrant);
  const Ruling::Ask* ask = seat ? last.ruling.ask_of(*seat) : nullptr;
  view.update({{"deal", turns.size()},
               {"exchanges", recent_exchanges(terms, turns, entrant)},
               {"question", ask != nullptr ? question_of(*ask, locale) : Json()}});
  return view;
}

}  // namespace liga::games::judged
