#include "protocols/botzone_text.hpp"

#include <algorithm>
#include <span>
#include <sstream>

#include "liga/core/text.hpp"
#include "protocols/options.hpp"

namespace liga::games::protocols {
namespace {

bool is_key_list(const Json& list) {
  return list.is_array() && std::all_of(list.begin(), list.end(), std::mem_fn(&Json::is_string));
}

// An item of a form is a key, or {"KEY": [keys]} for a count that is followed by so many objects.
bool is_response_form(const Json& form) {
  return form.is_array() && std::all_of(form.begin(), form.end(), [](const Json& item) {
           return item.is_string() ||
                  (item.is_object() && item.size() == 1 && is_key_list(item.front()) && !item.front().empty());
         });
}

Json keys_in_order(const Json& object) {
  std::vector<std::string> keys;
  for (const auto& item : object.items()) keys.push_back(item.key());
  std::ranges::sort(keys, {}, [](const std::string& key) {
    return std::pair(parse_integer(key.substr(key.find_last_not_of("0123456789") + 1)).value_or(-1), key);
  });
  return keys;
}

void append_words(const Json& value, const Json& keys, std::vector<std::string>& words) {
  if (value.is_object()) {
    for (const Json& key : keys.is_null() ? keys_in_order(value) : keys) {
      if (const auto found = value.find(key.get<std::string>()); found != value.end()) append_words(*found, {}, words);
    }
  } else if (value.is_array()) {
    for (const Json& item : value) append_words(item, {}, words);
  } else {
    words.push_back(value.is_string() ? value.get<std::string>() : dump(value));
  }
}

// Takes the numbers that the form uses off the front of `numbers`.
std::optional<Json> take_form(const Json& form, std::span<const std::int64_t>& numbers) {
  Json object = Json::object();
  for (const Json& item : form) {
    if (numbers.empty()) return std::nullopt;
    const std::int64_t number = numbers.front();
    numbers = numbers.subspan(1);
    if (item.is_string()) {
      object[item.get<std::string>()] = number;
      continue;
    }
    Json& list = object[item.begin().key()] = Json::array();
    while (std::cmp_less(list.size(), number)) {
      auto inner = take_form(item.front(), numbers);
      if (!inner) return std::nullopt;
      list.push_back(std::move(*inner));
    }
  }
  return object;
}

}  // namespace

SimpleText::SimpleText(const Json& option) {
  if (option.is_null()) return;
  if (!option.is_object()) refuse_option("simple", "object", option);
  expect_options(option, {"request", "responses"});
  request_keys_ = option.value("request", Json());
  response_forms_ = option.value("responses", Json());
  if (!request_keys_.is_null() && !is_key_list(request_keys_)) refuse_option("simple.request", "keys", request_keys_);
  if (!response_forms_.is_null() &&
      (!response_forms_.is_array() || !std::all_of(response_forms_.begin(), response_forms_.end(), is_response_form)))
    refuse_option("simple.responses", "forms", response_forms_);
}

std::string SimpleText::text_of(const Json& request) const {
  std::vector<std::string> words;
  append_words(request, request_keys_, words);
  return join(words, " ");
}

std::optional<Json> SimpleText::response_in(std::string_view line, const Json& request) const {
  if (request.is_string() && response_forms_.is_null()) return Json(to_utf8(line));
  std::vector<std::int64_t> numbers;
  std::istringstream words{std::string(line)};
  for (std::int64_t number = 0; words >> number;) numbers.push_back(number);
  if (numbers.empty()) return std::nullopt;
  std::span<const std::int64_t> rest = numbers;
  if (response_forms_.is_null()) {
    if (request.is_object()) return take_form(request_keys_.is_null() ? keys_in_order(request) : request_keys_, rest);
    return request.is_array() ? Json(numbers) : Json(numbers.front());
  }
  for (const Json& form : response_forms_) {
    rest = numbers;
    if (auto response = take_form(form, rest); response && rest.empty()) return response;
  }
  return std::nullopt;
}

}  // namespace liga::games::protocols
