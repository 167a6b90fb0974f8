#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>

#include "liga/model/json.hpp"

namespace liga::games::protocols {

// Converts between a game's JSON and the lines of Botzone's simple interaction. It is a plain value.
//
// Unless the options say otherwise, a request is its values with a space between each two, and a response has the same
// form as the request that it answers. An object's keys are taken in the order x0, y0, x1, y1.
class SimpleText {
 public:
  // Takes the option "simple", or null. Throws UsageError.
  explicit SimpleText(const Json& option);

  [[nodiscard]] std::string text_of(const Json& request) const;
  // Returns nothing if the line does not have the form of a response.
  [[nodiscard]] std::optional<Json> response_in(std::string_view line, const Json& request) const;

 private:
  Json request_keys_;
  Json response_forms_;
};

}  // namespace liga::games::protocols
