sentence(s(Subject, Verb, Object)) --> group(Subject), verb(Verb), group(Object).
group(np(Article, Noun)) --> article(Gender, Article), noun(Gender, Noun).

article(masculine, le) --> [le].
article(feminine, la) --> [la].
noun(masculine, chat) --> [chat].
noun(feminine, souris) --> [souris].
verb(voit) --> [voit].
