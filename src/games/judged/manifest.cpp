#include "liga/games/judged/manifest.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

#include "liga/core/bytes.hpp"
#include "liga/core/decoding.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/protocols/known_protocols.hpp"
#include "liga/model/program.hpp"

namespace liga::games::judged {
namespace {

constexpr std::size_t kLargestManifest = 64 * kKiB;
constexpr std::size_t kLongestPlainName = 32;
constexpr std::int64_t kLongestClockMs = 86'400'000;
constexpr std::int64_t kWidestSetting = 1'000'000'000'000'000;

// A value of the manifest, which knows its own place there for the sake of errors.
class ManifestValue {
 public:
  ManifestValue(const Json& value, std::string place) : value_(value), place_(std::move(place)) {}

  [[nodiscard]] const Json& json() const { return value_; }
  [[noreturn]] void refuse(const Message& cause) const {
    throw UsageError(at_place(verbatim(std::string(kManifestFile) + (place_.empty() ? "" : ", " + place_)), cause));
  }
  [[noreturn]] void expected(const char* what) const {
    refuse({"manifest.expected", {{"what", what}, {"found", excerpt(dump(value_))}}});
  }

  [[nodiscard]] std::vector<std::string> keys() const {
    if (!value_.is_object()) expected("object");
    std::vector<std::string> all;
    for (const auto& item : value_.items()) all.push_back(item.key());
    return all;
  }
  void expect_keys(const std::vector<std::string>& known) const {
    for (const std::string& key : keys()) {
      if (std::ranges::count(known, key) == 0) refuse(no_such("key", key, known));
    }
  }
  [[nodiscard]] std::optional<ManifestValue> find(const std::string& key) const {
    const auto found = value_.find(key);
    if (found == value_.end() || found->is_null()) return std::nullopt;
    return ManifestValue(*found, place_.empty() ? excerpt(key) : place_ + '.' + excerpt(key));
  }
  [[nodiscard]] ManifestValue at(const std::string& key) const {
    if (auto found = find(key)) return *found;
    refuse({"manifest.missing", {{"key", excerpt(key)}}});
  }
  [[nodiscard]] std::vector<ManifestValue> items() const {
    if (!value_.is_array()) expected("list");
    std::vector<ManifestValue> all;
    for (const Json& item : value_) all.emplace_back(item, place_);
    return all;
  }

  [[nodiscard]] std::int64_t number(std::int64_t least, std::int64_t most) const {
    if (value_.is_number_integer() && value_.get<double>() >= static_cast<double>(least) &&
        value_.get<double>() <= static_cast<double>(most))
      return value_.get<std::int64_t>();
    refuse({"manifest.number", {{"least", least}, {"most", most}, {"found", excerpt(dump(value_))}}});
  }
  [[nodiscard]] std::int64_t number_at(const std::string& key, std::int64_t least, std::int64_t most,
                                       std::int64_t otherwise) const {
    const auto found = find(key);
    return found ? found->number(least, most) : otherwise;
  }
  [[nodiscard]] bool flag_at(const std::string& key, bool otherwise = false) const {
    const auto found = find(key);
    if (found && !found->value_.is_boolean()) found->expected("flag");
    return found ? found->value_.get<bool>() : otherwise;
  }
  [[nodiscard]] std::string text() const {
    if (!value_.is_string()) expected("text");
    return value_.get<std::string>();
  }
  [[nodiscard]] std::string choice(const std::vector<std::string>& words) const {
    if (std::ranges::count(words, text()) != 0) return text();
    refuse({"manifest.choice", {{"words", one_of(words)}, {"found", excerpt(dump(value_))}}});
  }
  [[nodiscard]] TranslatedText translated() const {
    if (auto both = TranslatedText::from(value_)) return *both;
    expected("translated");
  }
  [[nodiscard]] std::optional<TranslatedText> translated_at(const std::string& key) const {
    const auto found = find(key);
    return found ? std::optional(found->translated()) : std::nullopt;
  }

  [[nodiscard]] std::string plain_name(const std::string& name) const {
    if (!is_plain_name(name)) refuse({"manifest.name", {{"name", excerpt(name)}}});
    return name;
  }
  [[nodiscard]] std::string path() const { return normal_path(text()); }
  [[nodiscard]] TranslatedText translated_path() const {
    const TranslatedText given = translated();
    return {normal_path(given.en), normal_path(given.pl)};
  }

 private:
  [[nodiscard]] std::string normal_path(const std::string& given) const {
    std::string path = std::filesystem::path(replace_all(given, "\\", "/")).lexically_normal();
    if (path.ends_with('/')) path.pop_back();
    if (!stays_inside(path)) refuse({"manifest.path", {{"path", excerpt(given)}}});
    return path;
  }

  const Json& value_;
  std::string place_;
};

void read_seats(const ManifestValue& seats, Manifest& manifest) {
  const std::vector<ManifestValue> ends = seats.json().is_array() ? seats.items() : std::vector{seats, seats};
  if (ends.size() != 2) seats.expected("seats");
  manifest.least_seats = ends[0].number(1, kMostSeats);
  manifest.most_seats = ends[1].number(manifest.least_seats, kMostSeats);
}

std::shared_ptr<const protocols::Protocol> read_protocol(const ManifestValue& root) {
  const std::vector<std::string> names = protocols::protocol_names();
  const auto named = root.find("protocol");
  const std::string name = named ? named->choice(names) : names.front();
  const auto options = root.find("options");
  if (!options) return protocols::make_protocol(name, Json::object());
  (void)options->keys();
  try {
    return protocols::make_protocol(name, options->json());
  } catch (const UsageError& error) {
    options->refuse(error.message());
  }
}

TimeControl read_clock(const ManifestValue& clock, const protocols::Protocol::Traits& traits) {
  using std::chrono::milliseconds;
  clock.expect_keys({"per", "ms", "increment_ms", "first_ms"});
  const auto per = clock.find("per");
  const bool is_per_match = per && per->choice({"move", "match"}) == "match";
  const TimeControl control{
      .per = is_per_match ? TimeControl::Per::match : TimeControl::Per::move,
      .time = milliseconds(clock.number_at("ms", 1, kLongestClockMs, traits.clock.time.count())),
      .increment = milliseconds(clock.number_at("increment_ms", 0, kLongestClockMs, 0)),
      .allowance = milliseconds(clock.number_at("first_ms", 0, kLongestClockMs, traits.clock.allowance.count()))};
  if (!is_per_match && control.increment.count() > 0) clock.refuse({"manifest.increment"});
  if (is_per_match && traits.restarts) clock.refuse({"manifest.per_match"});
  return control;
}

void read_range(const ManifestValue& described, const ManifestValue& initial, Setting& setting) {
  const std::int64_t usual = initial.number(-kWidestSetting, kWidestSetting);
  setting.least = described.number_at("min", -kWidestSetting, kWidestSetting, usual < 0 ? -kWidestSetting : 0);
  setting.most = described.number_at("max", setting.least, kWidestSetting, Setting::kNoLimit);
  setting.initial = initial.number(setting.least, std::min(setting.most, kWidestSetting));
}

// A setting is an object that describes it, or only its default.
Manifest::OwnSetting read_setting(const std::string& name, const ManifestValue& given) {
  const ManifestValue initial = given.json().is_object() ? given.at("default") : given;
  const TranslatedText label = given.translated_at("label").value_or(TranslatedText{name, name});
  Manifest::OwnSetting own{{.name = name, .meaning = label.en}, label, initial.json().is_boolean()};
  Setting& setting = own.definition;
  std::vector<std::string> known = {"default", "label"};
  if (own.is_flag) {
    setting.words = {"true", "false"};
    setting.initial = dump(initial.json());
  } else if (initial.json().is_string()) {
    known.emplace_back("choices");
    if (const auto choices = given.find("choices")) {
      for (const ManifestValue& word : choices->items()) {
        if (word.text().empty() || trim(word.text()) != word.text() || contains(word.text(), ":"))
          word.expected("word");
        setting.words.push_back(word.text());
      }
    }
    if (setting.words.empty()) setting.form = "any text";
    setting.initial = setting.words.empty() ? decode(initial.text()) : initial.choice(setting.words);
  } else {
    known.insert(known.end(), {"min", "max"});
    read_range(given, initial, setting);
  }
  if (given.json().is_object()) given.expect_keys(known);
  return own;
}

Manifest::HouseEntry read_house_entry(const std::string& name, const ManifestValue& given) {
  if (!given.json().is_object()) return {name, given.path()};
  given.expect_keys({"file", "style"});
  return {name, given.at("file").path(), given.translated_at("style")};
}

Limits read_limits(const ManifestValue& given) {
  const std::vector<Setting> definitions = Limits().definitions();
  given.expect_keys(names_of(definitions));
  Settings settings = Settings::of(definitions);
  for (const Setting& each : definitions)
    settings.set(each.name, given.number_at(each.name, each.least, each.most, settings.number(each.name)));
  return Limits::from(settings);
}

void read_parts(const ManifestValue& root, Manifest& manifest) {
  if (const auto settings = root.find("settings")) {
    for (const std::string& name : settings->keys())
      manifest.settings.push_back(read_setting(settings->plain_name(name), settings->at(name)));
  }
  if (const auto house = root.find("house")) {
    for (const std::string& name : house->keys())
      manifest.house.push_back(read_house_entry(house->plain_name(name), house->at(name)));
  }
  if (const auto starters = root.find("starters")) {
    for (const ManifestValue& starter : starters->items()) manifest.starters.push_back(starter.translated_path());
  }
  if (const auto rules = root.find("rules")) manifest.rules = rules->translated_path();
  if (const auto viewer = root.find("viewer")) manifest.viewer = viewer->path();
  if (const auto ending = root.find("export")) manifest.export_extension = ending->plain_name(ending->text());
  if (const auto limits = root.find("limits")) manifest.limits = read_limits(*limits);
}

}  // namespace

bool is_plain_name(std::string_view name) {
  const auto is_allowed = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_' || byte == '-'; };
  return !name.empty() && name.size() <= kLongestPlainName && name.front() != '-' &&
         std::ranges::all_of(name, is_allowed);
}

std::optional<TranslatedText> TranslatedText::from(const Json& value) {
  if (value.is_string()) return TranslatedText{value, value};
  const auto is_translation = [](const auto& item) { return locale_named(item.key()) && item.value().is_string(); };
  if (!value.is_object() || value.empty()) return std::nullopt;
  for (const auto& item : value.items()) {
    if (!is_translation(item)) return std::nullopt;
  }
  return TranslatedText{value.value("en", value.front()), value.value("pl", value.front())};
}

Manifest Manifest::parse(std::string_view bytes) {
  const std::string file(kManifestFile);
  if (bytes.size() > kLargestManifest)
    throw UsageError(at_place(verbatim(file), {"manifest.size", {{"most", std::int64_t{kLargestManifest / kKiB}}}}));
  const Json parsed = parse_json_with_comments(decode_file(bytes, file), file);
  const ManifestValue root(parsed, "");
  root.expect_keys({"name", "judge", "seats", "protocol", "clock", "settings", "house", "title", "summary", "starters",
                    "rules", "viewer", "export", "public_frames", "told_of_faults", "limits", "repeat", "options",
                    "repeatable"});
  Manifest manifest{.name = root.at("name").plain_name(root.at("name").text()), .judge = root.at("judge").path()};
  read_seats(root.at("seats"), manifest);
  manifest.protocol = read_protocol(root);
  const protocols::Protocol::Traits traits = manifest.protocol->traits();
  const Json no_clock = Json::object();
  manifest.clock = read_clock(root.find("clock").value_or(ManifestValue(no_clock, "")), traits);
  manifest.title = root.translated_at("title").value_or(TranslatedText{manifest.name, manifest.name});
  manifest.summary = root.translated_at("summary");
  manifest.has_public_frames = root.flag_at("public_frames");
  manifest.is_told_of_faults = root.flag_at("told_of_faults", traits.is_told_of_faults);
  manifest.is_foreign = traits.is_foreign;
  manifest.is_repeatable = root.flag_at("repeatable", traits.is_repeatable);
  if (!manifest.is_repeatable && !manifest.is_foreign) root.at("repeatable").refuse({"manifest.unrepeatable"});
  manifest.repeat = root.number_at("repeat", 1, 10'000, 1);
  read_parts(root, manifest);
  return manifest;
}

std::vector<std::string> Manifest::other_paths() const {
  std::vector<std::string> paths;
  for (const HouseEntry& bot : house) paths.push_back(bot.path);
  for (const TranslatedText& starter : starters) paths.insert(paths.end(), {starter.en, starter.pl});
  if (rules) paths.insert(paths.end(), {rules->en, rules->pl});
  if (!viewer.empty()) paths.push_back(viewer);
  return paths;
}

}  // namespace liga::games::judged
