#include "commands/build_info.hpp"

#include <fmt/format.h>

#include "engine/table/simd_targets.hpp"

namespace bullpen::commands {

output::Record build_info() {
#ifdef __clang__
  const std::string compiler = fmt::format("Clang {}.{}", __clang_major__, __clang_minor__);
#else
  const std::string compiler = fmt::format("GCC {}.{}", __GNUC__, __GNUC_MINOR__);
#endif
  // Asking the processor is slow in a virtual machine.
  static const std::string simd = engine::simd_target();
  return {{"version", BULLPEN_VERSION}, {"compiler", compiler}, {"simd", simd}};
}

}  // namespace bullpen::commands
