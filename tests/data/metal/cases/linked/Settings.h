#define RADIUS 0.2
