#include "insights.hpp"
namespace liga::web {
bool has_coach(const league::League&) { return false; }
Json comparison_rows(const Call&, const league::Calendar&, const league::Entrant&,
                     const std::map<SubmissionId, std::int64_t>&) {
  return Json::array();
}
Response start_comparison(const Call& call) { return go_back(call, ""); }
std::vector<Page> insight_pages() { return {}; }
}  // namespace liga::web
