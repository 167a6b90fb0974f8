#include "api/event_feed.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <exception>
#include <utility>

#include "liga/core/log.hpp"
#include "liga/model/json.hpp"
#include "requests/call.hpp"

namespace liga::web {

using league::Audience;

std::string EventFeed::events_for(const Audience& audience, const league::Activity& activity, std::int64_t version,
                                  Sent& sent) {
  std::string text;
  const auto add_if_changed = [&](const std::string& subject, const char* event, const Json& data) {
    std::string message = fmt::format("event: {}\ndata: {}\n\n", event, dump(data));
    if (sent.last_events[subject] != message) text += sent.last_events[subject] = std::move(message);
  };
  league::Database& database = data_->database();
  if (version != version_seen_) {
    const league::LiveProgress progress = league::progress_for(database, audience);
    for (const auto& [id, series] : progress.series) add_if_changed(std::to_string(number_of(id)), "series", series);
    add_if_changed("queue", "queue", progress.queue);
    sent.stored_state = progress.partial_state.value_or(std::to_string(version));
  }
  // Only a digest is sent, since the state may name the host's files.
  const std::string state =
      fmt::format("{} {} {}", start_.hex(), sent.stored_state, league::activity_for(database, audience, activity));
  sent.edition = Digest::of(state).hex().substr(0, 12);
  add_if_changed("change", "change", {{"edition", sent.edition}});
  return text;
}

EventBatch EventFeed::next(const std::set<Subscription>& listening) {
  try {
    if (!data_)
      data_.emplace(options_.data, options_.games, league::DataDirectory::For::writing).set_busy_timeout(kDatabaseWait);
    league::Database& database = data_->database();
    const std::int64_t version = data_->data_version();
    const league::Activity activity = options_.activity();
    EventBatch batch;
    if (version != version_seen_) {
      const std::set<Audience> present = league::all_audiences(database);
      std::erase_if(sent_, [&](const auto& entry) { return !present.contains(entry.first); });
      for (const Audience& audience : present) sent_.try_emplace(audience);
      audiences_.clear();
    }
    for (auto& [audience, sent] : sent_) {
      batch.events[audience] = events_for(audience, activity, version, sent);
      batch.editions[audience] = sent.edition;
    }
    for (const Subscription& each : listening) {
      if (const auto known = audiences_.find(each); known != audiences_.end()) {
        batch.audiences.insert(*known);
      } else if (const auto reader = league::authenticate(database, each.token, each.kind);
                 reader || each.token.empty()) {
        batch.audiences[each] = league::audience_of(database, reader);
      } else {
        batch.signed_out.insert(each);
      }
    }
    audiences_ = batch.audiences;
    version_seen_ = version;
    return batch;
  } catch (const std::exception& error) {
    log::debug(error.what());
    sent_.clear();
    version_seen_ = -1;
    return {};
  }
}

}  // namespace liga::web
