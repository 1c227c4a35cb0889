// Boost.CRC with a known polynomial leaves one loop over the bytes, with no call and no loop over the bits.
// flags: --roll=never
// expect crc16_ccitt: loops=1 calls=0 branches<=40
// expect crc32: loops=1 calls=0 branches<=120
#include <boost/crc.hpp>
#include <cstdio>
#include <initializer_list>
#include <stagecraft/stage.h>

STAGED unsigned crc16_ccitt(const unsigned char* data, std::size_t size) {
  boost::crc_basic<16> crc(0x1021, 0xffff, 0, false, false);
  crc.process_bytes(data, size);
  return crc.checksum();
}

STAGED unsigned long crc32(const unsigned char* data, std::size_t size) {
  boost::crc_basic<32> crc(0x04c11db7, 0xffffffff, 0xffffffff, true, true);
  crc.process_bytes(data, size);
  return crc.checksum();
}

int main() {
  const unsigned char data[] = "123456789\xff\x80";
  for (std::size_t size : {0, 1, 9, 11}) std::printf("%04x %08lx\n", crc16_ccitt(data, size), crc32(data, size));
}
