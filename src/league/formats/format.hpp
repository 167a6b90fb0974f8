#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "liga/core/message.hpp"
#include "liga/model/settings.hpp"
#include "liga/model/totals.hpp"
#include "liga/rating/bracket.hpp"

namespace liga::league {

// What a format is given to draw one stage of a round.
struct DrawRequest {
  std::vector<SeatedEntrant> field;  // at least two entrants; the best first, if the format is seeded
  std::int64_t seats = 2;            // the most at one table
  // The first stages of the league's earlier rounds in this format, oldest first. It reads the database, so a format
  // calls it only if it needs them.
  std::function<std::vector<Stage>()> earlier_rounds = [] { return std::vector<Stage>(); };
};

// One way to decide who meets whom in a round: a value of the league setting "pairing". A format has no state and reads
// nothing but its arguments, so any thread may use it.
class Format {
 public:
  virtual ~Format() = default;

  // Returns the reason why the format cannot be used with this many seats at a table, if there is one.
  [[nodiscard]] virtual std::optional<Message> objection_to(std::int64_t /*seats*/) const { return std::nullopt; }
  // Returns whether the season's standings alone order the first stage's field. A cup has its order from seed_cup.
  [[nodiscard]] virtual bool is_seeded_by_season() const { return false; }
  // Returns whether entrants rank by how far they came, and not by their points.
  [[nodiscard]] virtual bool is_knock_out() const { return false; }

  // Returns how many lost ties put an entrant out of a cup, or 0 for a format that is no cup. A cup's later stages
  // follow from its bracket, and not from draw() and advancing().
  [[nodiscard]] virtual int lives() const { return 0; }

  // Returns the tables and byes of a stage. The caller numbers the stage and fills the empty seats.
  [[nodiscard]] virtual Stage draw(const DrawRequest& request) const = 0;
  // Returns how many of a stage's entrants go on to another stage, which is 0 after the last stage.
  [[nodiscard]] virtual std::int64_t advancing(std::int64_t /*entrants*/, std::int64_t /*seats*/) const { return 0; }
};

const Format& all_play_all();
const Format& swiss();
const Format& knock_out();
const Format& single_cup();
const Format& double_cup();

// Returns the two entrants of each of a cup's `ties`, which must be ready.
std::vector<std::vector<SeatedEntrant>> tables_at(const rating::Bracket& bracket, const std::vector<std::size_t>& ties,
                                                  const std::vector<SeatedEntrant>& seeds);

// These return the values of the setting "pairing", and the format that a league's or a round's settings name.
std::vector<std::string> format_names();
const Format& format_of(const Settings& settings);

}  // namespace liga::league
