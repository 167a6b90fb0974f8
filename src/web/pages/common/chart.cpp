#include "pages/common/chart.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace liga::web {
namespace {

constexpr std::size_t kColours = 8;
constexpr std::ptrdiff_t kSampleBuckets = 250;

// Returns up to six marks, at multiples of a step that is 1, 2 or 5 times a power of ten.
std::vector<std::pair<double, std::string>> round_marks(Chart::Axis axis) {
  const auto [low, high] = std::minmax(axis.first, axis.last);
  double step = 1;
  for (int i = 0; (high - low) / step > 5; ++i) step *= i % 3 == 1 ? 2.5 : 2;
  std::vector<std::pair<double, std::string>> marks;
  for (auto count = std::llround(std::ceil(low / step)); static_cast<double>(count) * step <= high; ++count)
    marks.emplace_back(static_cast<double>(count) * step, fmt::format("{:.0f}", static_cast<double>(count) * step));
  return marks;
}

}  // namespace

void Chart::add_line(const std::vector<Point>& points, std::size_t colour, std::string name, Dots dots) {
  const std::string shade = colour < kColours ? std::to_string(colour) : "faint";
  if (!name.empty()) data_["legend"].push_back({{"colour", shade}, {"name", std::move(name)}});
  std::string path;
  Json circles = Json::array();
  for (const Point& point : points) {
    const double x = across_.percent(point.x);
    const double y = 100 - up_.percent(point.y);
    path += fmt::format("{:.1f},{:.1f} ", x, y);
    if (dots == Dots::yes) circles.push_back({{"x", x}, {"y", y}});
  }
  // The first line is drawn last, so that it is on top.
  data_["lines"].insert(data_["lines"].begin(), Json{{"colour", shade}, {"points", path}, {"dots", circles}});
}

Json Chart::json() const {
  Json chart = data_;
  for (const auto& [x, label] : across_marks_.empty() ? round_marks(across_) : across_marks_)
    chart["across"].push_back({{"at", across_.percent(x)}, {"label", label}});
  for (const auto& [y, label] : up_marks_.empty() ? round_marks(up_) : up_marks_)
    chart["up"].push_back({{"at", 100 - up_.percent(y)}, {"label", label}});
  return chart;
}

std::vector<Chart::Point> downsample(const std::vector<std::int64_t>& curve) {
  std::vector<Chart::Point> points;
  const auto add = [&](auto place) {
    points.push_back({static_cast<double>(place - curve.begin()), static_cast<double>(*place)});
  };
  const std::ptrdiff_t stretch = std::ssize(curve) / kSampleBuckets + 1;
  for (auto first = curve.begin(); first != curve.end();) {
    const auto end = first + std::min(stretch, curve.end() - first);
    const auto [low, high] = std::minmax_element(first, end);
    add(std::min(low, high));
    if (low != high) add(std::max(low, high));
    first = end;
  }
  if (!curve.empty()) add(curve.end() - 1);
  return points;
}

}  // namespace liga::web
