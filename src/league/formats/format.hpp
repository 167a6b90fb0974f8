#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "liga/core/message.hpp"
#include "liga/model/settings.hpp"
#include "liga/model/totals.hpp"

namespace liga::league {

// What a format is given to draw one stage of a round.
struct DrawRequest {
  std::vector<Seating> field;  // at least two entrants; the best first, if the format is seeded
  std::int64_t seats = 2;      // the most at one table
  // The first stages of the league's earlier rounds in this format, oldest first. It reads the database, so a format
  // calls it only if it needs them.
  std::function<std::vector<Stage>()> earlier_rounds = [] { return std::vector<Stage>(); };
};

// One way to decide who meets whom in a round: a value of the league setting "pairing". A format has no state and reads
// nothing but its arguments, so any thread may use it.
class Format {
 public:
  virtual ~Format() = default;

  // Why the format cannot be used with tables of so many seats, if it cannot.
  [[nodiscard]] virtual std::optional<Message> objection_to(std::int64_t /*seats*/) const { return std::nullopt; }
  // Whether the first stage's field is ordered by the season's table.
  [[nodiscard]] virtual bool is_seeded() const { return false; }
  // Whether entrants rank by how far they came, and not by their points.
  [[nodiscard]] virtual bool is_knock_out() const { return false; }

  // The tables and byes of a stage. The caller numbers it and fills the empty seats.
  [[nodiscard]] virtual Stage draw(const DrawRequest& request) const = 0;
  // How many of a stage's entrants go on to another stage. It is 0 if the stage is the last.
  [[nodiscard]] virtual std::int64_t advancing(std::int64_t /*entrants*/, std::int64_t /*seats*/) const { return 0; }
};

const Format& all_play_all();
const Format& swiss();
const Format& knock_out();

// The values of the setting "pairing", and the format that some settings name.
std::vector<std::string> format_names();
const Format& format_of(const Settings& settings);

// The entrants at some places of a field, which are counted from 0.
std::vector<Seating> seated(const std::vector<Seating>& field, const std::vector<std::int64_t>& places);

}  // namespace liga::league
