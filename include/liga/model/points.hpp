#pragma once

namespace liga {

// League points. They are whole, or end in a half where places are shared, so their sums are exact.
using Points = double;

}  // namespace liga
