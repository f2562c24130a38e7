#include "Shapes.h"
using namespace metal;

constant float floorLevel = 0.25;

float outside(Disc disc, float2 p) {
    return distance(p, disc.center) - disc.radius;
}
