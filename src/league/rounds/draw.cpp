#include "rounds/draw.hpp"

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {

Pairing pairing_of(const Series& round) {
  const std::string& word = round.settings.word("pairing");
  return word == "swiss" ? Pairing::swiss : word == "groups" ? Pairing::groups : Pairing::all;
}

std::int64_t seats_in(const games::Game& game, const Settings& settings) {
  return static_cast<std::int64_t>(game.rules(settings)->table().entrants);
}

bool fills_tables(const games::Game& game, const Settings& settings) {
  return seats_in(game, settings) > 2 && (game.seats_setting.empty() || settings.word("fill") == "house");
}

Draw::Draw(Database& database, Series round) : database_(database), round_(std::move(round)) {
  seats_ = seats_in(games::named(store::league(database, round_.league).game), round_.settings);
  for (const store::Entry& entry : store::entries(database, round_.id)) {
    const bool is_house = seats_ > 2 && store::entrant(database, entry.entrant).status == Entrant::Status::house;
    if (!is_house || store::submission(database, entry.submission).program)
      (is_house ? house_ : field_).push_back({entry.entrant, entry.submission});
  }
  if (field_.size() < 2) throw Damaged();
  if (pairing_of(round_) == Pairing::groups) {
    for (const std::int64_t size : stage_sizes(std::ssize(field_), seats_))
      stages_.push_back({stages_.empty() ? 1 : last_of(stages_.back()) + 1, groups_of(size, seats_)});
    stages_.front().field = field_;
  } else if (seats_ > 2) {
    tables_.emplace(std::ssize(field_), seats_);
  }
}

std::int64_t Draw::planned() const {
  if (!stages_.empty()) return last_of(stages_.back());
  return round_.repeat * (tables_ ? tables_->count() : pair_count(pairing_of(round_), std::ssize(field_)));
}

Draw::Field Draw::seated(const Field& field, const Places& places) const {
  Field table;
  for (const std::int64_t place : places) table.push_back(field[place]);
  for (std::size_t next = 0; !house_.empty() && std::ssize(table) < seats_; ++next)
    table.push_back(house_[next % house_.size()]);
  return table;
}

std::optional<Draw::Field> Draw::seats(std::int64_t number) {
  if (tables_) return seated(field_, tables_->table((number - 1) % tables_->count()));
  if (stages_.empty()) {
    const auto [first, second] = places_in(pairing_of(round_), std::ssize(field_), number);
    return seated(field_, {first, second});
  }
  std::size_t index = 0;
  while (number > last_of(stages_.at(index))) ++index;
  if (!know(index)) return std::nullopt;
  const Stage& stage = stages_[index];
  return seated(stage.field, stage.groups[(number - stage.first) % stage.groups.size()]);
}

// The winners of the groups, then the seconds, and so on. Ties go by the deals survived, the score, and last by lot.
Draw::Field Draw::ranked(const Stage& stage) {
  std::map<EntrantId, store::Haul> hauls = store::hauls(database_, round_.id, stage.first, last_of(stage));
  std::vector<std::tuple<bool, Points, std::int64_t, std::int64_t, Bytes32>> demerits;
  for (const store::Seating& seat : stage.field) {
    const auto [points, survived, score] = hauls[seat.entrant];
    const Digest lot =
        Digest::of(round_.secret.value_or(Key()).hex() + " lot " + std::to_string(number_of(seat.entrant)));
    demerits.emplace_back(store::entrant(database_, seat.entrant).status == Entrant::Status::disqualified, -points,
                          -survived, -score, lot.bytes);
  }
  const auto demerit = [&](std::int64_t place) { return demerits[place]; };
  std::vector<Places> by_rank(seats_);
  for (Places group : stage.groups) {
    std::ranges::sort(group, {}, demerit);
    for (std::size_t rank = 0; rank < group.size(); ++rank) by_rank[rank].push_back(group[rank]);
  }
  Field order;
  for (Places& level : by_rank) {
    std::ranges::sort(level, {}, demerit);
    for (const std::int64_t place : level) order.push_back(stage.field[place]);
  }
  return order;
}

bool Draw::know(std::size_t stage) {
  if (!stages_[stage].field.empty()) return true;
  const Stage& before = stages_[stage - 1];
  const std::int64_t count = last_of(before) - before.first + 1;
  const std::vector<std::int64_t> taken = store::numbers_taken(database_, round_.id, before.first, count);
  if (std::ssize(taken) < count || taken.back() != last_of(before) || !know(stage - 1)) return false;
  stages_[stage].field = ranked(before);
  stages_[stage].field.resize(before.groups.size() * (seats_ / 2));
  return true;
}

std::vector<EntrantId> Draw::order_of_merit() {
  std::vector<EntrantId> order;
  for (std::size_t stage = stages_.size(); stage-- > 0;) {
    if (!know(stage)) continue;
    for (const store::Seating& seat : ranked(stages_[stage])) {
      if (std::ranges::count(order, seat.entrant) == 0) order.push_back(seat.entrant);
    }
  }
  return order;
}

}  // namespace liga::league
