#include "formats/pairing.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

namespace liga::league {

std::int64_t pair_count(Pairing pairing, std::int64_t entrants) {
  return pairing == Pairing::swiss ? entrants / 2 : entrants * (entrants - 1) / 2;
}

std::array<std::int64_t, 2> places_in(Pairing pairing, std::int64_t entrants, std::int64_t number) {
  const std::int64_t pair = (number - 1) % pair_count(pairing, entrants);
  if (pairing == Pairing::swiss) return {2 * pair, 2 * pair + 1};
  // Round a ring: each with its neighbour, then each with the one after that.
  const std::int64_t first = pair % entrants;
  const std::int64_t second = (first + pair / entrants + 1) % entrants;
  return {std::min(first, second), std::max(first, second)};
}

// Pairs greedily from the top, then lets Edmonds' algorithm mend the few pairs that left someone stranded.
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

}  // namespace liga::league
