#include <metal_stdlib>
#import "common/Shapes.h"
#include "common/Shapes.h"
using namespace metal;

static float scaled(float x) { return 2 * x; }

[[ stitchable ]] half4 glow(float2 position, half4 color, float2 size) {
    Disc disc = {float2(0.5), RADIUS};
    return color * half(saturate(scaled(outside(disc, position / size)) + floorLevel));
}
