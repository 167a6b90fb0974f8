#include "refuse_after_trial.hpp"

#include <algorithm>
#include <array>

#include "liga/admission/toolchains.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "reading/failure_text.hpp"

namespace liga::admission {
namespace {

// The first of these phrases that a sanitizer's report contains decides the cause.
constexpr std::array<std::pair<std::string_view, const char*>, 9> kCauses = {{
    {"buffer-overflow", "cause.outside_array"},
    {"buffer-underflow", "cause.outside_array"},
    {"__n < this->size()", "cause.outside_array"},
    {"use-after-", "cause.freed"},
    {"double-free", "cause.freed"},
    {"stack-overflow", "cause.recursion"},
    {"AddressSanitizer: SEGV", "cause.bad_pointer"},
    {"AddressSanitizer: FPE", "cause.division"},
    {"without returning a value", "cause.no_return"},
}};

constexpr std::size_t kShownErrorLines = 12;

// Returns what lies between the first `before` and the next `after`, which is nothing if there is no `before`.
std::string_view between(std::string_view text, std::string_view before, char after) {
  const std::size_t at = text.find(before);
  if (at == std::string_view::npos) return "";
  text.remove_prefix(at + before.size());
  return text.substr(0, text.find(after));
}

std::optional<Message> cause_in(std::string_view report) {
  for (const auto& [words, code] : kCauses) {
    if (contains(report, words)) return Message{code};
  }
  const auto rest_of_line = [&](std::string_view after) { return excerpt(trim(between(report, after, '\n')), 200); };
  const auto quoting = [&](const char* code, std::string_view after) {
    return Message{code, {{"words", rest_of_line(after)}, {"what", rest_of_line("what():")}}};
  };
  if (contains(report, "runtime error: ")) return quoting("cause.stated", "runtime error: ");
  if (contains(report, "after throwing an instance of "))
    return quoting("cause.exception", "after throwing an instance of ");
  if (contains(report, ": Assertion ")) return quoting("cause.assertion", ": Assertion ");
  if (contains(report, "AddressSanitizer: ABRT")) return Message{"cause.abort"};
  if (contains(report, "ERROR: AddressSanitizer: ")) return quoting("cause.stated", "ERROR: AddressSanitizer: ");
  return std::nullopt;
}

// Looks for "file:12" in a line that is a stack frame or the start of a finding.
std::optional<Message> place_in(std::string_view line, const SourceFile& file) {
  const std::size_t at = line.rfind(file.path + ":");
  if (at == std::string_view::npos || (at > 0 && line[at - 1] != '/' && line[at - 1] != ' ') ||
      contains(line, " /usr/"))
    return std::nullopt;
  const std::string_view rest = line.substr(at + file.path.size() + 1);
  const auto number = parse_integer(rest.substr(0, rest.find_first_not_of("0123456789")));
  const std::vector<std::string_view> lines = split(file.content, '\n');
  if (!number || *number < 1 || *number > std::ssize(lines)) return std::nullopt;
  return Message{"crash.place",
                 {{"file", file.path}, {"line", *number}, {"code", excerpt(trim(lines[*number - 1]), 160)}}};
}

}  // namespace

std::vector<Message> read_crash_report(std::string_view report, const Sources& sources) {
  const auto cause = cause_in(report);
  if (!cause) return {{"crash.not_again"}};
  for (const std::string_view line : split(report, '\n')) {
    if (!trim(line).starts_with('#') && !contains(line, ": runtime error: ")) continue;
    for (const SourceFile& file : sources.code) {
      if (auto place = place_in(line, file)) return {std::move(*place), *cause};
    }
  }
  return {{"crash.no_place"}, *cause};
}

// Only the system's loader knows for certain what a program lacks.
std::optional<Message> missing_library(const referee::TrialResult& failed) {
  const std::string& text = failed.standard_error;
  if (!failed.attempt.fault || failed.attempt.fault->kind != FaultKind::exit || failed.attempt.fault->deal != 1)
    return std::nullopt;
  constexpr std::string_view kMissing = "error while loading shared libraries: ";
  if (contains(text, kMissing)) return Message{"library.missing", {{"library", excerpt(between(text, kMissing, ':'))}}};
  if (contains(text, ": version `") && contains(text, "' not found")) {
    return Message{"library.too_old", {{"version", excerpt(between(text, ": version `", '\''))}}};
  }
  return std::nullopt;
}

std::optional<Message> stopping_calls(const referee::TrialResult& failed,
                                      const std::vector<std::string>& source_names) {
  const std::optional<Fault>& fault = failed.attempt.fault;
  if (!fault || fault->message.code != referee::kAfterUnlistedCalls) return std::nullopt;
  // A program that has played for a while, or whose failure has a line, managed without the call unless it says so.
  const bool is_own_mistake = fault->deal > 1 || points_at_a_line(failed.standard_error, source_names);
  if (is_own_mistake && !reports_missing_call(failed.standard_error)) return std::nullopt;
  return Message{"calls.stopped_program", fault->message.arguments};
}

std::vector<Message> libraries_if_missing(const std::string& title, const std::vector<Message>& reasons,
                                          sandbox::Protection protection) {
  const auto language = std::ranges::find(referee::languages(), title, &referee::Language::title);
  const std::string text = text_of(reasons);
  const auto is_said = [&](const std::string& phrase) { return contains(text, phrase); };
  if (language == referee::languages().end() || std::ranges::none_of(language->missing_library, is_said)) return {};
  const std::vector<std::string> libraries = libraries_of(*language, protection);
  return {{libraries.empty() ? "library.none" : "library.list",
           {{"language", title}, {"libraries", join(libraries, ", ")}}}};
}

Message standard_error_tail(std::string_view standard_error) {
  std::vector<std::string_view> all = split(trim(standard_error), '\n');
  // These stack frames are Node's own, and would crowd out the error above them.
  std::erase_if(all, [](std::string_view line) { return trim(line).starts_with("at ") && contains(line, "node:"); });
  std::vector<std::string> lines;
  for (std::size_t i = all.size() - std::min(all.size(), kShownErrorLines); i < all.size(); ++i)
    lines.push_back("  " + excerpt(replace_all(all[i], "\t", "  "), 200));
  return {"trial.standard_error", {{"text", join(lines, "\n")}}};
}

}  // namespace liga::admission
