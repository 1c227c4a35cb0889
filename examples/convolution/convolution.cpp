// An image convolution. Every read goes through `pixel`, which checks the borders. In the second stage the loop over
// the interior has no check left, since the ranges of `x` and `y` decide them all. Try --explain.
// expect sharpen_interior: loops=2 branches<=2
#include <stagecraft/stage.h>
#include <algorithm>
#include <cstdio>
using stage::dyn;
using stage::static_;

constexpr int width = 64;
constexpr int height = 48;
constexpr int kernel[3][3] = {{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}};

int pixel(const unsigned char* image, int x, int y) {
  if (x < 0 || x >= width || y < 0 || y >= height) return 0;
  return image[y * width + x];
}

void sharpen_at(const unsigned char* image, unsigned char* out, int x, int y) {
  int sum = 0;
  for (static_<int> dy = -1; dy <= 1; ++dy)
    for (static_<int> dx = -1; dx <= 1; ++dx)
      if (kernel[dy + 1][dx + 1] != 0) sum += kernel[dy + 1][dx + 1] * pixel(image, x + dx, y + dy);
  out[y * width + x] = static_cast<unsigned char>(std::clamp(sum, 0, 255));
}

STAGED void sharpen_interior(const unsigned char* image, unsigned char* out) {
  for (dyn<int> y = 1; y < height - 1; ++y)
    for (dyn<int> x = 1; x < width - 1; ++x) sharpen_at(image, out, x, y);
}

// Here only the checks that can fail are left.
STAGED void sharpen_border(const unsigned char* image, unsigned char* out) {
  for (dyn<int> x = 0; x < width; ++x) {
    sharpen_at(image, out, x, 0);
    sharpen_at(image, out, x, height - 1);
  }
  for (dyn<int> y = 1; y < height - 1; ++y) {
    sharpen_at(image, out, 0, y);
    sharpen_at(image, out, width - 1, y);
  }
}

int main() {
  unsigned char image[height * width];
  unsigned char out[height * width];
  for (int i = 0; i < height * width; ++i) image[i] = static_cast<unsigned char>(i % width * (i / width) / 12);
  sharpen_interior(image, out);
  sharpen_border(image, out);
  unsigned hash = 0;
  for (const unsigned char value : out) hash = hash * 31 + value;
  std::printf("corner %d, centre %d, hash %u\n", out[height * width - 1], out[height / 2 * width + width / 2], hash);
}
