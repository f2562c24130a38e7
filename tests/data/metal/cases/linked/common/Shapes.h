#pragma once
#include <metal_stdlib>
#include "../Settings.h"

struct Disc { float2 center; float radius; };
extern constant float floorLevel;
float outside(Disc disc, float2 p);
