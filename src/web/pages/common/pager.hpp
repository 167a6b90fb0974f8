#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "requests/call.hpp"
#include "requests/links.hpp"

namespace liga::web {

// Shows a list a page at a time, newest first. A page starts below the key in a parameter of the query, so it stays in
// place while newer items arrive. It borrows the call.
class Pager {
 public:
  // Each list on one page needs a `parameter` of its own. Throws UsageError if that is not a number.
  Pager(const Call& call, std::int64_t size, std::string parameter = "before")
      : call_(call),
        size_(size),
        parameter_(std::move(parameter)),
        before_(call.query_number(parameter_).value_or(Setting::kNoLimit)) {}

  // A list that is too long to load whole needs only the newest fetch_count() items whose keys are below before().
  [[nodiscard]] std::int64_t before() const { return before_; }
  [[nodiscard]] std::int64_t fetch_count() const { return size_ + 1; }

  // Leaves this page's items in `items`, newest first, and returns the data of the template "pager". A newer item has a
  // larger `key`.
  template <typename Item, typename Member>
  Json cut(std::vector<Item>& items, Member Item::*key) const {
    const auto key_of = [&](const Item& item) { return static_cast<std::int64_t>(item.*key); };
    std::erase_if(items, [&](const Item& item) { return key_of(item) >= before_; });
    std::ranges::sort(items, std::greater(), key_of);
    Json links = {{"newest_path", nullptr}, {"older_path", nullptr}};
    if (call_.query(parameter_)) links["newest_path"] = current_path(call_.request, {{parameter_, ""}});
    if (std::ssize(items) <= size_) return links;
    items.erase(items.begin() + size_, items.end());
    links["older_path"] = current_path(call_.request, {{parameter_, std::to_string(key_of(items.back()))}});
    return links;
  }

 private:
  const Call& call_;
  std::int64_t size_;
  std::string parameter_;
  std::int64_t before_;
};

}  // namespace liga::web
