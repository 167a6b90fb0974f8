#include <fmt/core.h>

#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "liga/coach/master.hpp"

namespace liga::coach {
namespace {

constexpr int kLeft = 60;
constexpr int kColumn = 7;
constexpr int kWidth = kColumn * Hand::kCount;
constexpr int kBands = 16;
constexpr int kBand = 12;
constexpr int kHeight = kBands * kBand;
constexpr int kPanel = kHeight + 72;

std::string label(int x, double y, std::string_view attributes, std::string_view words) {
  return fmt::format("<text x=\"{}\" y=\"{:.0f}\" {}>{}</text>\n", x, y, attributes, words);
}

std::string panel(const Strategy& strategy, StackDepth depth, int WeightedReply::*amount, std::string_view title,
                  std::string_view colour) {
  const double stakes = 1.0 * depth.cap / depth.stake;
  const auto band_of = [&](double times) {
    return stakes == 1 ? 0 : (kBands - 1) * std::log(times) / std::log(stakes);
  };
  std::string svg = label(0, -10, "font-weight=\"bold\"", title);
  for (const int times : {1, 2, 5, 10, 20, 50, 200, 1000}) {
    if (times <= stakes)
      svg += label(-8, kHeight - 2 - kBand * band_of(times), "text-anchor=\"end\"", std::to_string(times));
  }
  std::optional<Hand::Kind> kind;
  int x = 0;
  for (const Hand& hand : hands_by_strength()) {
    std::map<long, double> shares;
    for (const WeightedReply& choice : strategy[hand.number()])
      shares[std::lround(band_of(1.0 * (choice.*amount) / depth.stake))] += choice.chance;
    for (const auto& [band, share] : shares) {
      if (share < 0.02) continue;
      svg += fmt::format(R"(<path d="M{} {}h{}v{}H{}" fill="{}" opacity="{:.2f}"/>)", x, kHeight - kBand * (band + 1),
                         kColumn, kBand, x, colour, std::sqrt(share));
    }
    const bool starts_kind = std::exchange(kind, hand.kind()) != hand.kind();
    if (starts_kind) {
      svg += fmt::format(R"(<path d="M{} 0v{}" stroke="#888"/>)", x, kHeight + 34);
      svg += label(x + 2, kHeight + 32, "font-size=\"10\"", name_of(hand.kind()));
    }
    if (starts_kind || (x % 70 == 0 && hand.kind() < Hand::Kind::straight))
      svg += label(x + 2, kHeight + 15, "font-size=\"11\"", std::to_string(hand.digits()));
    x += kColumn;
  }
  return svg + fmt::format("<path d=\"M0 {}h{}\" stroke=\"#888\"/>\n", kHeight, kWidth);
}

}  // namespace

std::string strategy_svg(const Strategy& strategy, StackDepth depth) {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {0} {1}\" font-family=\"sans-serif\" font-size=\"13\">\n"
      "<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n"
      "<g transform=\"translate({2} 30)\">\n{4}</g>\n<g transform=\"translate({2} {3})\">\n{5}</g>\n</svg>\n",
      kLeft + kWidth + 20, 2 * kPanel + 10, kLeft, 30 + kPanel,
      panel(strategy, depth, &WeightedReply::bid,
            "Bids, in stakes, from the worst hand to the best. Darker is more often.", "#0f6b4f"),
      panel(strategy, depth, &WeightedReply::limit, "Limits: the highest bid that each hand follows.", "#b4541a"));
}

}  // namespace liga::coach
