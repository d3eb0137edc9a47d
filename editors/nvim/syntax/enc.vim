" Colours that need no server. Its semantic tokens are drawn over them, and know the context that these do not.
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax sync maxlines=1

syntax match encNumber /\v[+-]=%(<|%(<x|<cr)@2<=)\d+%([.,/]\d+)*%(x|st|nd|rd|th)=>|[¼½⅛]/
syntax match encDice /\v<\d*d%(\d+|\%)%(\a{2,3}[<>=]*\d+)*%([+-]\d+>)=/
syntax match encString /["“”„][^"“”„]*["“”„]/
syntax match encComment /\v%(^|\s)@1<=#\d@!.*/ contains=@Spell
syntax match encTurn /^\s*\zs>/

" Many of these can be part of a name, so they count only before a figure or after punctuation.
syntax match encProperty /\v<%(cr|xp|ac|hp|level|lvl|lv|str|dex|con|int|wis|cha|speed|fly|swim|climb|burrow|blindsight|darkvision|tremorsense|truesight|telepathy|passive perception|temp|saves|round|armou=r|shield|form)\ze\s*[:=]=\s*[-+.]=[0-9¼½⅛]/
syntax match encProperty /\v<init%(\s+%(fixed|proficient|expert))=>|%(\d\s)@2<=%(xp|hp|ac|dice)>/
syntax match encProperty /\v%([:,;] |\(|^\s+)@8<=%(like|scaled=%( to)=\ze cr|lair|minor|group|hidden|surprised|start|joined|left|title|shared|hit die|type|size|save%( ends)=|resist|immune|vulnerable|attack|reach|range|targets|recharge|uses=|cost|half|requires|%(self )=effect|concentrati%(on|ng)|used|casting|stable|dead|unless|pass|fail|re-=roll|%(dis)=advantage)>\ze%(\s*%([,;)#]|$)|\s+\S)/
syntax match encProperty /\v\C%([:,;] |^\s+)@8<=%(senses=|skills=|languages=|spells%( at will)=|spellcasting|spell %(dc|attack)|caster level|casts=|grows|cantrip|ritual|school|casting time|duration|%(typical )=from level|cone|line|cube|sphere|cylinder|emanation)>/
syntax match encProperty /\v\C%([:,;] )@2<=%(when|always|only if|once %(a|per) %(turn|round)|chance|critical|miss|evade|succeed|halve|absorb|survive|counter|reduce|holds|half on miss|friend or foe|willing|on success|drain|leech|ends|frees|drops|dies|dispels|stabilizes|revives|splits)>/
syntax match encProperty /\v\C%([:,;] |^\s+)@8<=%(subclass|species|race|feats=|items=|%(front|back) line|slots|of|called|improves|graze|add|critical on|rest restores|with mastery|heal all|regains)>/
syntax match encProperty /\v%(\d\s)@2<=%(hit dic=e|at level)>/
syntax match encProperty /\v\C%(:.*\s)@200<=%(if|until|through|save ends|escape|for\ze \d)>/
syntax match encProperty /\v%([:,;] |^\s+)@8<=%(heal|from|roll|need|crit)\ze\s+[-+(]=d=\d/
syntax match encProperty /\v<%(attack|save)s=\ze\s*[-+]=\d+\s+%(vs|against)>|%(\d\s)@2<=%(vs|against)>|<dc\ze\s*\d/
syntax match encProperty /\v\C^\s*\zs%(trait|action|bonus|reaction|legendary|multiattack|pool|damage|heal)\ze\s/
syntax match encProperty /\v\C^\s+\zs%(%(trait|action|bonus|reaction|legendary)\ze:|also%( %(trait|action|bonus|reaction|legendary)>)=\ze[ :])/
syntax match encProperty /\v^\s+\zs%(text|detail)\s*:/ nextgroup=encNote

syntax match encTitle /\v%(%(\s#\d@!)@!.)+/ contained contains=encString
syntax match encNote /\v%(%(\s#\d@!)@!.)+/ contained contains=encString,@Spell

" A keyword is one only when what follows fits it: Wave Serpent and Target Dummy are monsters.
" This has no blocks, so party: fail 5+ is told from a header by its step alone.
let s:step = '%(%(pass|fail|roll|need)\s*d=\d|[x×]\s*\d\S*\s*%($|#)|\S+\s+dice>'
      \ .. '|%(\d+\s*[x×]=\s*)=%(attack|save)s=\s*[-+]=\d)'
let s:start = '\v%(^\s*%([-*•] )=)@20<=%(\s@1<=[^:#]+:\s*' .. s:step .. ')@!'
function! s:keyword(pattern, options = '') abort
  execute 'syntax match encKeyword /' .. s:start .. a:pattern .. '/' a:options
endfunction

call s:keyword('%(edition|absent)>')
call s:keyword('encounter>:=', 'nextgroup=encTitle')
call s:keyword('party\ze\s*%($|[:#0-9]|of\s)')
call s:keyword('%(short|long)\s+rest>%(.*<%(cr\s*\d|like\s))@!:=', 'nextgroup=encTitle')
call s:keyword('carry\s+over%(\s+from>|\ze\s*%($|[:#]))', 'nextgroup=encTitle')
call s:keyword('surprised\ze%(.*<%(cr\s*\d|like\s))@![: ]\s*\a')
call s:keyword('%(party|monsters|enemies|allies|neutrals=)\ze[ ,]+surprised\s*%($|#)')
call s:keyword('tiers\ze%(\s*:|\s+%(budget|threshold))')
call s:keyword('advancement\ze%(\s*:|\s+%(xp|milestone|\d))')
call s:keyword('%(monsters|enemies|allies|neutrals=|wave|phase)\ze\s*%($|[:#0-9])')
call s:keyword('initiative\ze\s*%($|[:#]|[,(]=\s*round>)')
call s:keyword('target\ze%(\s*:|\s+%(trivial|low|moderate|high|easy|medium|hard|deadly)\s*%($|#))')
call s:keyword('%(played|award)\ze%(\s*%($|[:#])|\s+%(\a+\s+)=[-+]=\d)')
call s:keyword('%(trap|event)\ze\s*:')
call s:keyword('%(note|treasure)s=\s*:', 'nextgroup=encNote')

" Indented, these open no block: Day Hag is a monster.
syntax match encKeyword /\v^party>/
syntax match encKeyword /\v^%(creature|class|odds|day)>%(.*<%(cr\s*\d|like\s))@!:=/ nextgroup=encTitle
syntax match encKeyword /\v^creature>\ze.*<%(cr\s*\d|like\s)/
syntax match encKeyword /\v\C^%(spell|character|subclass|species|feat|item)\ze\s+[^[:space:],;:#][^,;:#]*%($|#)%(<%(cr\s*\d|like\s).*)@200<!/ nextgroup=encTitle
syntax match encKeyword /\v\C^%(table|Table%(.*<\d*d[0-9%])@=)>%(.*<%(cr\s*\d|like\s))@!:=/ nextgroup=encTitle

delfunction s:keyword
unlet s:start s:step

highlight default link encComment Comment
highlight default link encDice Number
highlight default link encKeyword Keyword
highlight default link encNote String
highlight default link encNumber Number
highlight default link encProperty Identifier
highlight default link encString String
highlight default link encTitle Title
highlight default link encTurn Todo

let b:current_syntax = 'enc'
