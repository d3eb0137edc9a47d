(block) @indent @extend
