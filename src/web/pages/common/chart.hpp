#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

#include "liga/model/json.hpp"

namespace liga::web {

// Builds the data of the template "chart", which draws lines on a grid. It is a plain value that does not fail.
class Chart {
 public:
  struct Axis {
    double first = 0;  // the value at the left, or at the bottom
    double last = 1;

    // Returns how far along the axis a value is, from 0 to 100.
    [[nodiscard]] double percent(double value) const {
      return last == first ? 50 : 100 * (value - first) / (last - first);
    }
  };

  struct Point {
    double x = 0;
    double y = 0;
  };

  enum class Dots { no, yes };

  // `description` is what a screen reader says in place of the chart.
  Chart(Axis across, Axis up, std::string description)
      : across_(across), up_(up), data_({{"description", std::move(description)}, {"lines", Json::array()}}) {}

  // The first eight colours differ, and the rest are grey. A line that has a name is in the legend.
  void add_line(const std::vector<Point>& points, std::size_t colour, std::string name, Dots dots = Dots::no);
  // These two label a value on an axis. An axis that is given no labels gets round numbers.
  void mark_across(double x, std::string label) { across_marks_.emplace_back(x, std::move(label)); }
  void mark_up(double y, std::string label) { up_marks_.emplace_back(y, std::move(label)); }

  [[nodiscard]] Json json() const;

 private:
  using Marks = std::vector<std::pair<double, std::string>>;

  Axis across_;
  Axis up_;
  Json data_;  // everything but the marks
  Marks across_marks_;
  Marks up_marks_;
};

// Reduces a curve, whose values are at x = 0, 1, 2..., to a few hundred points that keep its peaks and troughs.
std::vector<Chart::Point> downsample(const std::vector<std::int64_t>& curve);

}  // namespace liga::web
