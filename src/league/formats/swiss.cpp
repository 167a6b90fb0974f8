// The format "swiss": one stage, in which neighbours in the season's table meet, unless they have met before.
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "formats/format.hpp"

namespace liga::league {
namespace {

// Entrants are known here by their places in the field, from 0.
struct SwissHistory {
  std::set<std::pair<std::size_t, std::size_t>> met;  // the smaller place first
  std::set<std::size_t> had_bye;
};

SwissHistory history_of(std::span<const Stage> rounds, const std::vector<SeatedEntrant>& field) {
  std::map<EntrantId, std::size_t> places;
  for (std::size_t place = 0; place < field.size(); ++place) places[field[place].entrant] = place;
  SwissHistory history;
  for (const Stage& round : rounds) {
    for (const std::vector<SeatedEntrant>& pair : round.tables) {
      if (places.contains(pair.front().entrant) && places.contains(pair.back().entrant))
        history.met.insert(std::minmax(places[pair.front().entrant], places[pair.back().entrant]));
    }
    for (const SeatedEntrant& bye : round.byes) {
      if (places.contains(bye.entrant)) history.had_bye.insert(places[bye.entrant]);
    }
  }
  return history;
}

// Orders the places so that each two in turn are as near in the table as they can be without having met. With an odd
// count the last has a bye, and has had none before. Gives nothing if that is impossible.
//
// It pairs greedily from the top, then lets Edmonds' algorithm mend the few pairs that left someone stranded.
std::optional<std::vector<std::size_t>> swiss_order(std::size_t count, const SwissHistory& history) {
  using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
  const std::size_t bye = count;
  const std::size_t vertices = count + count % 2;
  const std::size_t nobody = Graph::null_vertex();
  const auto may_meet = [&](std::size_t first, std::size_t second) {
    return second == bye ? !history.had_bye.contains(first) : !history.met.contains({first, second});
  };
  std::vector<std::size_t> mate(vertices, nobody);
  const auto pair_if_free = [&](std::size_t first, std::size_t second) {
    if (mate[first] != nobody || mate[second] != nobody || !may_meet(first, second)) return;
    mate[first] = second;
    mate[second] = first;
  };

  for (std::size_t last = count; vertices > count && last-- > 0;) pair_if_free(last, bye);
  Graph graph(vertices);
  for (std::size_t first = 0; first < vertices; ++first) {
    for (std::size_t second = first + 1; second < vertices; ++second) {
      if (may_meet(first, second)) boost::add_edge(first, second, graph);
      pair_if_free(first, second);
    }
  }
  const auto index = boost::get(boost::vertex_index, graph);
  boost::edmonds_augmenting_path_finder<Graph, std::size_t*, decltype(index)> finder(graph, mate.data(), index);
  while (finder.augment_matching()) continue;
  finder.get_current_matching(mate.data());

  std::vector<std::size_t> order;
  for (std::size_t first = 0; first < count; ++first) {
    if (mate[first] == nobody) return std::nullopt;
    if (mate[first] > first && mate[first] != bye) order.insert(order.end(), {first, mate[first]});
  }
  if (vertices > count) order.push_back(mate[bye]);
  return order;
}

class Swiss final : public Format {
 public:
  [[nodiscard]] std::optional<Message> objection_to(std::int64_t seats) const override {
    return seats == 2 ? std::nullopt : std::optional(Message{"pairing.needs_pairs"});
  }
  [[nodiscard]] bool is_seeded_by_season() const override { return true; }

  // Where no pairing without a repeat is left, the oldest rounds are forgotten until one is.
  [[nodiscard]] Stage draw(const DrawRequest& request) const override {
    const std::vector<SeatedEntrant>& field = request.field;
    const std::vector<Stage> earlier = request.earlier_rounds();
    for (std::span<const Stage> remembered = earlier;; remembered = remembered.subspan(1)) {
      const auto order = swiss_order(field.size(), history_of(remembered, field));
      if (!order) continue;
      Stage stage;
      for (std::size_t i = 0; i + 1 < order->size(); i += 2)
        stage.tables.push_back({field[(*order)[i]], field[(*order)[i + 1]]});
      if (order->size() % 2 == 1) stage.byes.push_back(field[order->back()]);
      return stage;
    }
  }
};

}  // namespace

const Format& swiss() {
  static const Swiss kFormat;
  return kFormat;
}

}  // namespace liga::league
