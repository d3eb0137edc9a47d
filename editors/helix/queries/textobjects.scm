; `]f` goes to the next block, and `maf` selects this one.
(block) @function.around

(comment) @comment.inside
(comment)+ @comment.around
