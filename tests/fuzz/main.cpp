// For libFuzzer. LIGA_FUZZ names the target. Without it, each target's seeds are written to a folder of its name, and
// the names are printed.

#include <iostream>

#include "liga/core/error.hpp"
#include "liga/core/files.hpp"
#include "targets.hpp"

namespace {

liga::fuzz::Target& chosen() {
  static liga::fuzz::Target target;
  return target;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  if (const char* name = std::getenv("LIGA_FUZZ")) {
    chosen() = liga::fuzz::all_targets().at(name);
    return 0;
  }
  for (const auto& [name, target] : liga::fuzz::all_targets()) {
    liga::make_folders(name);
    for (std::size_t i = 0; i < target.seeds.size(); ++i)
      liga::write_file(name + "/seed" + std::to_string(i), target.seeds[i]);
    std::cout << name << '\n';
  }
  std::exit(0);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    chosen().run({bytes, size});
  } catch (const liga::Error&) {
    return 0;
  }
  return 0;
}
