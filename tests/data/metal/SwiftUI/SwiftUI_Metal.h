#pragma once
#include <metal_stdlib>

namespace SwiftUI {
// Positions are in points, and the layer is clear outside its bounds.
struct Layer {
    metal::Pixels pixels;
    float scale;
    half4 sample(float2 position) const { return pixels.bilinear(position * scale, metal::address::clamp_to_zero); }
};
}
