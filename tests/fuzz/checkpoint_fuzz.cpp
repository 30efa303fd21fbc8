#include <zlib.h>

#include <cstdlib>

#include "runtime/errors.hpp"
#include "strategies/optimal/resume/checkpoint_file.hpp"

// The checksum is added here, or no mutation would get past it.
// What is read must survive being written again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bullpen::strategies::optimal;
  std::string bytes(reinterpret_cast<const char*>(data), size);
  const auto checksum = crc32_z(0, data, size);
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(checksum >> shift);
  CheckpointFile file;
  try {
    file = decode_checkpoint(bytes, "input");
  } catch (const bullpen::InputError&) {
    return 0;
  }
  const std::string written = encode_checkpoint(file);
  if (encode_checkpoint(decode_checkpoint(written, "output")) != written) std::abort();
  return 0;
}
