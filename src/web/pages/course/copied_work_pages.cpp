// The staff's pages of likely copies: the ranked pairs, and one pair side by side.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "pages/pages.hpp"
#include "requests/compared_work.hpp"
#include "requests/downloads.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

constexpr std::int64_t kPairsPerPage = 50;

Json entry_data(const Call& call, const league::CopiedWork::Entry& entry) {
  return {{"name", league::label_of(entry)},
          {"in", entry.league == call.league().name ? "" : entry.league},
          {"submission", number_of(entry.submission.value_or(SubmissionId()))}};
}

Json pair_data(const Call& call, const league::CopiedWork& work, const similarity::SimilarPair& pair) {
  return {{"first", entry_data(call, work.entries[pair.first])},
          {"second", entry_data(call, work.entries[pair.second])},
          {"percent", std::llround(100 * pair.similarity)}};
}

Response ranked_pairs(const Call& call) {
  const League league = call.league();
  const league::CopiedWork work = compared_work(call);
  const std::int64_t first = std::min(call.query_number("from").value_or(1) - 1, std::ssize(work.pairs));
  const std::int64_t end = std::min(first + kPairsPerPage, std::ssize(work.pairs));
  Json data = {{"title", say(call, "similar.title")},
               {"at_similar", true},
               {"compared", work.entries.size()},
               {"is_later", first > 0},
               {"next_path",
                end < std::ssize(work.pairs) ? current_path(call.request, {{"from", std::to_string(end + 1)}}) : ""}};
  for (const Message& note : league::notes_on(work.unchecked))
    data["notes"].push_back({{"note", as_sentence(Refusal(note), call.locale)}});
  for (std::int64_t i = first; i < end; ++i)
    data["pairs"].emplace_back(pair_data(call, work, work.pairs[i]))["rank"] = i + 1;
  return render_page(call, "similar", std::move(data), &league);
}

// A marked line links to its match, by an anchor that names the side, the file and the line.
Json listings_of_side(const std::vector<similarity::MarkedFile>& files, char side, char other_side) {
  Json listings = Json::array();
  for (const similarity::MarkedFile& file : files) {
    Json lines = Json::array();
    for (const auto& [text, match] : file.lines) {
      lines.push_back({{"code", printable_lines(text)},
                       {"anchor", fmt::format("{}{}-{}", side, listings.size(), lines.size() + 1)},
                       {"match", match ? fmt::format("{}{}-{}", other_side, match->file, match->line) : ""}});
    }
    listings.push_back({{"path", printable(file.path)}, {"lines", std::move(lines)}});
  }
  return listings;
}

Response one_pair(const Call& call) {
  const League league = call.league();
  const league::CopiedWork work = compared_work(call);
  const similarity::SimilarPair pair = pair_in_path(call, work);
  Json data = pair_data(call, work, pair);
  data["first"]["listings"] = listings_of_side(work.collection.marked(pair.first, pair.second), 'a', 'b');
  data["second"]["listings"] = listings_of_side(work.collection.marked(pair.second, pair.first), 'b', 'a');
  data["sides"] = Json::array({std::move(data["first"]), std::move(data["second"])});
  data["title"] = league::label_of(work.entries[pair.first]) + " – " + league::label_of(work.entries[pair.second]);
  return render_page(call, "similar_pair", std::move(data), &league);
}

}  // namespace

std::vector<Page> copied_work_pages() {
  using enum league::Right;
  return {download_page("/leagues/{league}/similar", read_work, ranked_pairs),
          download_page("/leagues/{league}/similar/{id}/{other}", read_work, one_pair),
          download_page("/leagues/{league}/sources.zip", read_work, league_sources)};
}

}  // namespace liga::web
