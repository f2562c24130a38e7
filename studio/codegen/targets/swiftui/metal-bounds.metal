// SwiftUI draws as far round the view as a shader may read.
if (position.x < 0.0 || position.y < 0.0 || position.x > size.x || position.y > size.y) {{outside}}
