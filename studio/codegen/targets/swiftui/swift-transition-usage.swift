//     if shown { someView.transition(.{{call}}()) }
//     withAnimation(.{{call}}) { shown.toggle() }
//
// A shader sees only its own view. To swap two views, let the old one leave from above the new:
//
//     ZStack {
//         pages[turn % pages.count]
//             .id(turn)
//             .zIndex(-Double(turn))
//             .transition(.asymmetric(insertion: .identity, removal: .{{call}}()))
//     }
//     withAnimation(.{{call}}) { turn += 1 }
