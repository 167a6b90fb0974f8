// The organiser's page for sending an archive of collected programs.

#include <nlohmann/json.hpp>

#include "liga/league/course/batches.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "pages/pages.hpp"
#include "requests/collected_files.hpp"

namespace liga::web {
namespace {

Response batch_form(const Call& call) {
  const League league = call.league();
  return render_page(call, "batch", {{"title", say(call, "batch.title")}}, &league);
}

Response send_batch(const Call& call) {
  const League league = call.league();
  const Form::Field* file = call.form.file("file");
  if (file == nullptr) throw UsageError(Message{"batch.not_archive"});
  Json data = {{"title", say(call, "batch.title")}};
  for (const league::BatchRow& row :
       submit_archive(call, call.request.body.source(file->offset, file->size), call.form.has("new"))) {
    data["rows"].push_back({{"file", row.file},
                            {"name", row.name},
                            {"submission", row.submission ? Json(number_of(row.submission->id)) : Json()},
                            {"was_sent_before", row.was_sent_before},
                            {"problem", row.problem ? row.problem->text(call.locale) : ""}});
  }
  return render_page(call, "batch", std::move(data), &league);
}

}  // namespace

std::vector<Page> batch_pages() {
  return {{"/leagues/{league}/batch", league::Right::manage_league, batch_form, send_batch, Route::Workload::building,
           admission::kLargestUpload}};
}

}  // namespace liga::web
